"""Tying the numbers of a manifest to the constants of one package."""

from collections.abc import Iterator
from typing import NamedTuple

from walklens_core.manifest.model.keys import KEYS
from walklens_core.manifest.model.manifest import Manifest
from walklens_core.manifest.sources import declared
from walklens_core.manifest.sources.c.calls import Write
from walklens_core.manifest.sources.c.constants import Constant
from walklens_core.manifest.sources.comments import listed_names, stated_type
from walklens_core.manifest.sources.declared import DeclaredField, Place
from walklens_core.manifest.sources.layout import Layout, is_offset
from walklens_core.manifest.sources.package import PackageSource

_SIZE_ENDINGS = {"view_bytes": ("VIEW_BYTES", "VIEW_MIN"), "snap_bytes": ("SNAP_BYTES",)}
_MOST_SIZES = 100
_MOST_PLACED_REGIONS = 100


class Named(NamedTuple):
    """A number that a name ties to a constant. It should be `distance` bytes past that."""

    written: int
    constant: Constant
    distance: int = 0
    is_element: bool = False  # Named by the constant's comment, as one item of a list.

    @property
    def expected(self) -> int:
        return self.constant.value + self.distance


class Binding:
    """What one package's C says of each number. Without a layout it has only literal offsets.

    A number is `named`, or `placed` at whatever the source has at its offset, or `unplaced`. One
    about which nothing can be told is in none of them.
    """

    def __init__(self, manifest: Manifest, source: PackageSource, layout: Layout | None) -> None:
        self.manifest = manifest
        self.source = source
        self.layout = layout
        self.fields = declared.sound_fields(manifest)
        self.named: dict[Place, Named] = {}
        self.placed: dict[Place, Constant | Write] = {}
        self.unplaced: dict[Place, int] = {}
        self.runtime_fields: list[DeclaredField] = []
        self.sizes: dict[str, list[Constant]] = {}
        self._untold: set[Place] = set()  # Fields whose offset only a compiler could work out.
        if layout:
            self._bind_fields_by_name(layout)
            self._bind_fields_by_comment(layout)
            self._bind_regions(layout)
            self._bind_counters(layout)
            self.sizes = {key: _size_constants(layout, key) for key in _SIZE_ENDINGS}
        self._bind_by_position()

    def constants_at(self, place: Place) -> list[Constant]:
        if place in self.named:
            return [self.named[place].constant]
        placed = self.placed.get(place)
        return [placed] if isinstance(placed, Constant) else self.sizes.get(place.key, [])

    def _unnamed_fields(self) -> list[DeclaredField]:
        return [field for field in self.fields if field.place not in self.named]

    def _bind_fields_by_name(self, layout: Layout) -> None:
        names = {field.name.upper() for field in self.fields}
        constants: dict[DeclaredField, Constant] = {}
        for field in self.fields:
            name = field.name.upper()
            constant = layout.offset(name) or self._doubtful_offset(layout, field)
            if layout.has_no_value(name):
                self._untold.add(field.place)
            elif constant := constant or _singular(layout, name, names):
                constants[field] = constant
        bases = self.source.bases
        of_all = {base for each in constants.values() for base in bases.get(each.name, ())}
        for field, constant in constants.items():
            if field.offset == constant.value:
                self.named[field.place] = Named(field.offset, constant)
            elif constant.name in bases or layout.is_written(constant):
                self._bind_from_base(field, constant, bases.get(constant.name, set()))
            else:  # One that is never written at may count from wherever the others do.
                self._bind_from_base(field, constant, of_all)

    def _bind_from_base(
        self, field: DeclaredField, constant: Constant, bases: set[int | None]
    ) -> None:
        """A constant may count from a base, as `HITS` does in `STATS + HITS`."""
        distance = field.offset - constant.value
        known = sorted({0, *filter(None, bases)})
        if None in bases and distance not in known:
            self._untold.add(field.place)
        else:
            nearest = min(known, key=lambda base: abs(base - distance))
            self.named[field.place] = Named(field.offset, constant, nearest)

    def _doubtful_offset(self, layout: Layout, field: DeclaredField) -> Constant | None:
        """A namesake that looks like a quantity counts unless something else is at the field."""
        constant = layout.constant(layout.prefix + field.name.upper())
        if constant is None or constant.name in self.source.stored_names:
            return None
        is_alone = self._holder(field.offset, may_be_inside=True) is None
        is_bound = constant.value == field.offset or (is_alone and is_offset(constant.value))
        return constant if is_bound else None

    def _bind_fields_by_comment(self, layout: Layout) -> None:
        left = {field.name: field for field in self._unnamed_fields()}
        for constant in layout.offsets if len(left) > 1 else ():
            names = listed_names(constant.definition.trailing_comment)
            stated = stated_type(constant.definition.trailing_comment)
            element_size = stated.size if stated and stated.length == len(names) else None
            listed = {}
            for index, name in enumerate(names):
                if field := left.get(name):
                    distance = index * (element_size or field.size)
                    listed[field] = Named(field.offset, constant, distance, is_element=True)
            if len(names) < 2 or 2 * len(listed) <= len(names):
                continue
            # Prose can mention fields too, and items of several sizes have no even stride.
            is_borne_out = any(named.written == named.expected for named in listed.values())
            is_even = len({field.size for field in listed}) == 1
            if is_even and (is_borne_out or layout.is_array(constant)):
                for field, named in listed.items():
                    if field.place not in self.named or named.written == named.expected:
                        self.named[field.place] = named

    def _bind_regions(self, layout: Layout) -> None:
        for place, constant in _region_constants(self.manifest, layout):
            number = declared.number_at(self.manifest, place)
            if constant is None or number is None:
                continue
            if constant.value == number or not self._is_namesake(layout, place, constant, number):
                self.named[place] = Named(number, constant)

    def _is_namesake(self, layout: Layout, place: Place, constant: Constant, number: int) -> bool:
        """Whether a constant with an everyday name, like `NET_FRAME 1500`, means something else."""
        if place == Place("inbox", 0, 1):
            return layout.prefix == layout.stem and not layout.constant(layout.prefix + "INBOX")
        if place.key not in ("place_frame", "place_show") or not layout.is_quantity(constant):
            return False
        is_aligned = constant.value % KEYS[place.key].shape.step == 0
        return not is_aligned or self._holder(number, may_be_inside=False) is not None

    def _bind_counters(self, layout: Layout) -> None:
        start = layout.stem + "C_"
        labels = [label.upper() for label in declared.counter_labels(self.manifest)]
        for index, label in enumerate(labels if start != layout.prefix else ()):
            constant = layout.constant(start + label.replace(" ", "_").replace("-", "_"))
            if constant and labels.count(label) == 1:
                self.named[Place("counters", index)] = Named(index, constant)

    def _bind_by_position(self) -> None:
        manifest, layout = self.manifest, self.layout
        hosted = declared.host_regions(manifest)
        for field in self._unnamed_fields():
            if layout and declared.runtime_word(manifest, field.name):
                self.runtime_fields.append(field)
            elif field.place not in self._untold:
                self._place(field.place, field.offset, may_be_inside=True)
                if any(region.start <= field.offset < region.end for region in hosted):
                    self.unplaced.pop(field.place, None)
        if (offset := declared.number_at(manifest, Place("arg", 0, 1))) is not None:
            self._place(Place("arg", 0, 1), offset, may_be_inside=True)
        placed = [each for each in manifest.regions if each.key in ("place_state", "place_out")]
        for region in placed[:_MOST_PLACED_REGIONS]:
            self._place(Place(region.key, region.item), region.start, may_be_inside=False)

    def _place(self, place: Place, offset: int, *, may_be_inside: bool) -> None:
        if holder := self._holder(offset, may_be_inside=may_be_inside):
            self.placed[place] = holder
        elif offset in self.source.written_constants:
            self.placed[place] = self.source.written_constants[offset]
        else:
            self.unplaced[place] = offset

    def _holder(self, offset: int, *, may_be_inside: bool) -> Constant | Write | None:
        """The constant or the write that is at an offset, or else the array that holds it."""
        extents = self.layout.extents if self.layout else []
        holders = [
            extent.constant
            for extent in extents
            if extent.start == offset or (may_be_inside and extent.start < offset < extent.end)
        ]
        starts_here = bool(holders) and holders[-1].value == offset
        write = self.source.writes_by_offset.get(offset)
        if write and not starts_here:
            return write
        # Of the nearest, one that the program uses is no size or code that happens to be equal.
        addressed = self.source.addressed_names
        return max(holders, key=lambda each: (each.value, each.name in addressed), default=None)


def _singular(layout: Layout, name: str, field_names: set[str]) -> Constant | None:
    """`mismatches` may be `MISMATCH`, unless that is another field's, or a buffer like `FRAME`."""
    for ending in "ES", "S":
        singular = name.removesuffix(ending)
        constant = layout.offset(singular) if singular not in field_names else None
        if constant and layout.is_written(constant) and not layout.is_array(constant):
            return constant
    return None


def _region_constants(
    manifest: Manifest, layout: Layout
) -> Iterator[tuple[Place, Constant | None]]:
    def own(name: str) -> Constant | None:
        return layout.constant(layout.prefix + name)

    def shared(name: str) -> Constant | None:
        return layout.constant(layout.stem + name)

    yield Place("job_base"), own("JOB_BASE")
    yield Place("job_out"), own("JOB_OUT")
    yield Place("job_out", 0, 1), shared("JOB_REC")
    payload, length = own("PAYLOAD"), declared.number_at(manifest, Place("job_payload", 0, 1))
    if layout.stem != layout.prefix:
        yield Place("job_payload"), payload
        yield Place("job_payload", 0, 1), shared("PAYLOAD")
    elif payload and (payload.value != length or layout.is_written(payload)):
        yield Place("job_payload"), payload
    yield Place("inbox"), own("INBOX")
    yield Place("inbox", 0, 1), own("CAP")
    if record_type := manifest.values["inbox_type"]:
        yield Place("inbox", 0, 2), shared(record_type.upper() + "_BYTES")
    yield Place("request"), own("REQ") or shared("REQ_OFF")
    yield Place("request", 0, 1), shared("REQ_MAX")
    yield Place("request", 0, 2), own("RESP") or shared("RESP_OFF")
    yield Place("request", 0, 3), shared("RESP_MAX")
    yield declared.input_length_place(manifest), shared("INPUT_BYTES")
    # An array called `FRAME` holds pixels, not the frame's number.
    if (frame := own("FRAME")) and not layout.is_array(frame):
        yield Place("place_frame"), frame
    yield Place("place_show"), own("SHOW")


def _size_constants(layout: Layout, key: str) -> list[Constant]:
    endings = tuple("_" + ending for ending in _SIZE_ENDINGS[key])
    names = [
        name
        for name in layout.file.by_name
        if name.startswith(layout.stem) and ("_" + name).endswith(endings)
    ]
    # One file may lay out several programs, each with a size under its own prefix.
    own_names = [name for name in names if name.startswith(layout.prefix)]
    return list(filter(None, map(layout.constant, (own_names or names)[:_MOST_SIZES])))
