"""A manifest together with the C of its packages: where every check and answer starts."""

import os
from functools import cached_property

from walklens_core.manifest import MANIFEST_NAME
from walklens_core.manifest.catalog.program import folder_of
from walklens_core.manifest.model.manifest import HasManifest
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.binding import Binding
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.layout import Layout, layout_by_names, layout_by_prefix
from walklens_core.manifest.sources.override import Override, overrides_in
from walklens_core.manifest.sources.package import PackageSource, package_sources
from walklens_core.project.project import Project


class ProgramSource:
    """Nothing is read until it is asked for. Outside a source tree every answer is empty."""

    def __init__(self, project: Project, analysis: HasManifest) -> None:
        self.project = project
        self.analysis = analysis
        self.manifest = analysis.manifest
        self.folder = folder_of(self.manifest.path) or ""
        self.is_variant = os.path.basename(self.manifest.path) != MANIFEST_NAME

    @cached_property
    def packages(self) -> list[PackageSource]:
        return package_sources(self.project, self.manifest.path)

    @cached_property
    def parent(self) -> "ProgramSource | None":
        """The program whose images a variant runs."""
        if not (self.folder and self.is_variant):
            return None
        analysis = self.project.analysis(os.path.join(self.folder, MANIFEST_NAME))
        if not isinstance(analysis, HasManifest):
            return None
        parent = ProgramSource(self.project, analysis)
        parent.packages = self.packages
        return parent

    @cached_property
    def own_overrides(self) -> list[Override]:
        return list(overrides_in(self.analysis.scanned))

    @cached_property
    def override(self) -> Override | None:
        if self.own_overrides:
            return self.own_overrides[0]
        return self.parent.override if self.parent else None

    @cached_property
    def chosen_layouts(self) -> dict[PackageSource, Layout]:
        """What the `layout[…]` comment selects, in each package that reaches such constants."""
        override = self.override
        if override is None or override.prefix is None:
            return {}
        path = override.path_from(self.folder)
        real_path = self.project.files.resolve(path) if path else None
        return {
            package: layout
            for package in self.packages
            if (layout := layout_by_prefix(package, override.prefix, real_path))
        }

    @cached_property
    def bindings(self) -> list[Binding]:
        """One for each package that has a layout, or that writes at plain numbers only."""
        if not self.packages or (self.override and not self.chosen_layouts):
            return []
        found = []
        for package in self.packages:
            layout = self.chosen_layouts.get(package) or self._layout_by_names(package)
            offsets = [write.offset for write in package.writes]
            if layout or (offsets and None not in offsets):
                found.append(Binding(self.manifest, package, layout))
        return found

    def constants_at(self, place: declared.Place) -> list[Constant]:
        """The constants that one number of the manifest is bound to, each definition once."""
        found = (constant for binding in self.bindings for constant in binding.constants_at(place))
        return list({constant.location: constant for constant in found}.values())

    def _layout_by_names(self, package: PackageSource) -> Layout | None:
        """A variant with no fields of its own still has its parent's layout."""
        manifest = self.manifest
        if self.parent and manifest.lacks("fields"):
            manifest = self.parent.manifest
        return layout_by_names(
            package, declared.field_names(manifest), declared.sound_fields(manifest)
        )
