"""The one door from the record to the public: each fact is copied across by name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from united_xl.model import events as ev
from united_xl.model.chronicle import Chapter, Chronicle
from united_xl.model.league import League, Lot
from united_xl.model.names import name_key
from united_xl.reports import wording
from united_xl.reports.chapters import (
    last_session,
    latest,
    season_chapters,
    season_is_over,
)
from united_xl.reports.luck import luck_table, season_odds
from united_xl.reports.public import view
from united_xl.reports.public.divisions import divisions, new_division
from united_xl.reports.public.games import coming_games, cup_ties, season_games
from united_xl.reports.public.press import articles, with_comments
from united_xl.reports.tables import history
from united_xl.reports.tables.bracket import cup_tree
from united_xl.rules.briefing import free_agents_on_offer
from united_xl.rules.season import cup
from united_xl.rules.season.nmr import deserves_sacking


def public_view(chronicle: Chronicle) -> view.PublicView:
    league, season, session = chronicle.league, chronicle.season, last_session(chronicle)
    chapters = season_chapters(chronicle)
    # Odds all but give away a keeper's level, so only their sums come out, at the season's end.
    shows_odds = league.settings.publish_odds
    odds = season_odds(chronicle) if shows_odds or session >= season.last_session else []
    games, coming = season_games(chronicle, odds if shows_odds else []), coming_games(league)
    games = with_comments(games, chronicle)
    return view.PublicView(
        league=league.name,
        edition=_edition(chronicle),
        season=season.season,
        session=session,
        last_session=season.last_session,
        editorial=league.last_editorial,
        notices=tuple(
            view.Notice(announcement.text, announcement.rule)
            for chapter in latest(chronicle.chapters)
            for announcement in chapter.each(ev.Announcement)
        ),
        press=tuple(articles(chronicle)),
        divisions=divisions(chronicle, games, coming, luck_table(chronicle, odds)),
        games=games,
        cup=tuple(cup_tree(season, (match for c in chapters for match in c.each(ev.Match)))),
        cup_ties=cup_ties([game for game in games if game.session == session and game.score]),
        moves=tuple(_move(c, transfer) for c in chapters for transfer in c.each(ev.Transfer)),
        sales=tuple(_sale(c, hammer) for c in chapters for hammer in c.each(ev.Hammer)),
        nmrs=_nmrs(chronicle, chapters),
        nmr_limits=(league.settings.nmrs_in_a_row, league.settings.nmrs_per_season),
        vacant=tuple(sorted((c.name for c in league.clubs if not c.managed_by), key=name_key)),
        computers=tuple(sorted((c.name for c in league.clubs if c.computer), key=name_key)),
        coming=_coming(league, coming),
        review=_review(league, chapters) if season_is_over(chronicle) else None,
        new_division=new_division(chronicle, coming),
    )


def _edition(chronicle: Chronicle) -> view.Edition:
    if chronicle.last_played is None:
        return view.Edition.OPENING
    return view.Edition.CLOSE_SEASON if season_is_over(chronicle) else view.Edition.SESSION


def _move(chapter: Chapter, transfer: ev.Transfer) -> view.Move:
    bid = transfer.price if transfer.route is ev.Route.AUCTION else None
    names = transfer.player, transfer.seller, transfer.buyer
    return view.Move(chapter.session, transfer.route, *names, bid)


def _offer(lot: Lot) -> view.Offer:
    return view.Offer(lot.number, wording.offer(lot.offer), lot.tied)


def _sale(chapter: Chapter, hammer: ev.Hammer) -> view.Sale:
    """A tied bid has not won, so it stays secret like any other."""
    bid = hammer.bids[0][1] if hammer.buyer else None
    return view.Sale(
        chapter.session, _offer(hammer.lot), hammer.buyer, hammer.name, bid, hammer.tied
    )


def _nmrs(chronicle: Chronicle, chapters: Sequence[Chapter]) -> tuple[view.NmrRecord, ...]:
    """The strikes are of the season shown; the manager, his run and his flag are today's."""
    today = chronicle.clubs_now
    clubs = (
        replace(now, name=then.name, nmrs=then.nmrs if now.key == then.key else now.nmrs)
        for then in chronicle.season.clubs
        if (now := today.get(then.name))
    )
    missed: dict[str, list[tuple[int, ev.Nmr]]] = defaultdict(list)
    for chapter in chapters:
        for event in chapter.events:
            if isinstance(event, ev.Nmr):
                missed[event.club].append((chapter.session, event))
            elif isinstance(event, ev.HandedOver):  # they do not stand beside his successor's name
                missed[event.club].clear()
    records = (
        view.NmrRecord(
            club.name,
            club.manager,
            sessions=tuple(session for session, _ in missed[club.name]),
            excused=tuple(session for session, nmr in missed[club.name] if nmr.excused),
            strikes=club.nmrs,
            in_a_row=club.nmrs_in_a_row,
            flagged=club.flagged,
            at_the_limit=deserves_sacking(club, chronicle.league.settings),
        )
        for club in clubs
        if missed[club.name] or club.nmrs or club.nmrs_in_a_row or club.flagged
    )
    return tuple(sorted(records, key=lambda r: (not r.flagged, -r.strikes, name_key(r.club))))


def _coming(league: League, games: Sequence[view.Game]) -> view.Coming:
    is_first_round = league.session == cup.plan(league).first
    return view.Coming(
        league.season,
        league.session,
        league.is_close_season,
        league.deadline_in_words,
        cup=tuple(game for game in games if not game.slot.is_league),
        byes=tuple(cup.byes(league)) if is_first_round else (),
        golden_minutes=league.settings.golden_minutes,
        lots=tuple(map(_offer, league.lots)),
        free_agents=free_agents_on_offer(league),
        transfer_list=league.transfer_list,
        deals_open=league.session <= league.settings.last_deal_session,
        nl_open=league.session <= league.settings.last_nl_session,
    )


def _review(league: League, chapters: Sequence[Chapter]) -> view.Review:
    """Retirements are in order of name: a squad's own order could hint at ages or positions."""
    close_season = chapters[-1]
    retired = [farewell for farewell in close_season.each(ev.Farewell) if farewell.retired]
    retired.sort(key=lambda farewell: (name_key(farewell.club), name_key(farewell.player)))
    table = history.all_time_table(league.history)
    table = table[["Place", "Club", "Seasons", "Won", "Drawn", "Lost", "For", "Against", "Points"]]
    scorers = history.all_time_scorers(league.history, history.careers(league))
    scorers = scorers[["Place", "Player", "Club", "Goals"]]
    return view.Review(
        honours=league.history.honours,
        moved=tuple(close_season.each(ev.Moved)),
        retired=tuple(view.Retirement(f.player, f.club, f.career_goals) for f in retired),
        all_time=tuple(view.Veteran(*row) for row in history.plain_rows(table)),
        all_time_scorers=tuple(view.Scorer(*row) for row in history.plain_rows(scorers)),
        disbanded=tuple(gone.club for gone in close_season.each(ev.Disbanded)),
    )
