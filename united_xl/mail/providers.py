"""The servers of well-known providers, so that an address is enough to set up an account.

These are the providers' published settings. None has been tried.
"""

import re
from dataclasses import dataclass

from united_xl.mail.account import Account, Server
from united_xl.mail.errors import MailError

_APP_PASSWORD = "Make an app password in the account's security settings, and use that."
_SWITCH_ON = "Switch on IMAP in the mailbox's settings on the web first."


@dataclass(frozen=True, slots=True)
class Provider:
    name: str
    domains: str  # a pattern for what follows the @
    imap: str
    smtp: str
    advice: str
    short_imap_user: bool = False  # the user is the part before the @
    short_smtp_user: bool = False


PROVIDERS = (
    Provider(
        "Gmail",
        r"(gmail|googlemail)\.com",
        "imaps://imap.gmail.com",
        "smtps://smtp.gmail.com",
        f"Turn on 2-step verification. {_APP_PASSWORD}",
    ),
    Provider(
        "iCloud",
        r"(icloud|me|mac)\.com",
        "imaps://imap.mail.me.com",
        "smtp://smtp.mail.me.com",
        _APP_PASSWORD,
        short_imap_user=True,
    ),
    Provider(
        "Yahoo",
        r"yahoo\.(com|co\.uk|de|fr|es|it|ca|com\.au)|(ymail|rocketmail)\.com",
        "imaps://imap.mail.yahoo.com",
        "smtps://smtp.mail.yahoo.com",
        _APP_PASSWORD,
    ),
    Provider(
        "GMX", r"gmx\.(net|de|at|ch)", "imaps://imap.gmx.net", "smtps://mail.gmx.net", _SWITCH_ON
    ),
    Provider(
        "GMX",
        r"gmx\.(com|us|co\.uk|fr|es)",
        "imaps://imap.gmx.com",
        "smtps://mail.gmx.com",
        _SWITCH_ON,
    ),
    Provider(
        "web.de",
        r"web\.de",
        "imaps://imap.web.de",
        "smtps://smtp.web.de",
        _SWITCH_ON,
        short_imap_user=True,
        short_smtp_user=True,
    ),
    Provider(
        "Fastmail",
        r"fastmail\.(com|fm)",
        "imaps://imap.fastmail.com",
        "smtps://smtp.fastmail.com",
        _APP_PASSWORD,
    ),
)

_MICROSOFT_DOMAIN = re.compile(r"(outlook|hotmail|live|msn)\.(com?\.)?[a-z]{2,3}")
_MICROSOFT_HOST = re.compile(r"(.*\.)?(outlook|office365|hotmail|live)\.com")


def provider_of(address: str) -> Provider | None:
    domain = address.rpartition("@")[2].lower()
    return next((known for known in PROVIDERS if re.fullmatch(known.domains, domain)), None)


def needs_servers(address: str) -> bool:
    """Whether its servers must be asked for: they are not known, nor known to be of no use."""
    domain = address.rpartition("@")[2].lower()
    return not (provider_of(address) or _MICROSOFT_DOMAIN.fullmatch(domain))


def account_for(address: str, imap: str = "", smtp: str = "", user: str = "") -> Account:
    """The account at that address. What is not given is the provider's usual setting."""
    name, _, domain = address.rpartition("@")
    known = provider_of(address)
    if not (imap and smtp) and _MICROSOFT_DOMAIN.fullmatch(domain.lower()):
        raise _no_microsoft()
    if known is None and not (imap and smtp):
        raise MailError(
            f"The servers for {domain} are not known. Look them up in your provider's help, and "
            "give them as --imap imaps://HOST:993 and --smtp smtps://HOST:465."
        )
    usual = known or Provider("", "", imap, smtp, "")
    servers = Server.parse(imap or usual.imap, "imap"), Server.parse(smtp or usual.smtp, "smtp")
    if any(_MICROSOFT_HOST.fullmatch(server.host) for server in servers):
        raise _no_microsoft()
    return Account(
        address,
        *servers,
        imap_user=user or (name if usual.short_imap_user else address),
        smtp_user=user or (name if usual.short_smtp_user else address),
    )


def _no_microsoft() -> MailError:
    return MailError(
        "A Microsoft mailbox (Outlook.com, Hotmail, Microsoft 365) cannot be used: it takes no "
        "app password. Open a mailbox for the league at another provider, such as Gmail or GMX, "
        "or go on sending the drafts in the outbox yourself."
    )
