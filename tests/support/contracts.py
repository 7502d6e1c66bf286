"""A kind of contract that import-linter lacks: a list of the only libraries that may be used."""

from importlinter import Contract, ContractCheck, fields, output


class Allowed(Contract):
    source_modules = fields.SetField(subfield=fields.StringField())
    allowed = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        own = {"united_xl", *self.allowed}
        strays = [
            f"{module} imports {imported}"
            for package in self.source_modules
            for module in (package, *graph.find_descendants(package))
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in own
        ]
        return ContractCheck(kept=not strays, metadata={"strays": sorted(strays)})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
