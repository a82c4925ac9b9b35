"""What mesh refuses in the regions of the view."""

from walklens_core.manifest.rules.cases import INBOX, JOB, PLACED, VIEW, lines, replacing
from walklens_core.text.findings import RuleBook

BOOK = RuleBook("manifest")

_REQUEST = VIEW + 'request = "0x0:0x40,0x40:0x80"\n'
_FIELD = VIEW + 'fields = ["runs:u32:0x4"]\n'
_ARG = VIEW + 'arg = "view_u32:0x4"\npolicy = "continuous"\n'
_MANY_FIELDS = ", ".join([f'"f{n}:u8:{n}"' for n in range(27)])

VIEW_BYTES_RANGE = BOOK.error(
    "view-bytes-range",
    "All views on a machine come out of one heap of 7 MiB, so no view can be larger than that.",
    *lines("view_bytes = 0x800000", "view_bytes = 0x700000"),
)
OUTSIDE_VIEW = BOOK.error(
    "outside-view",
    "Every region must end within `view_bytes`. Queues, inboxes, job slots and the show area "
    "take more room than the numbers written for them; hover over one to see how much.",
    *replacing(_FIELD, "0x4", "0x1000"),
)
ARG_FORMAT = BOOK.error(
    "arg-format", "`arg` is `index` or `view_u32:OFFSET`.", *replacing(_ARG, "view_u32", "view")
)
ARG_OFFSET = BOOK.error(
    "arg-offset",
    "`view_u32:` must be followed by an integer offset, with no spaces.",
    *replacing(_ARG, ":0x4", ": 0x4"),
)
ARG_ALIGN = BOOK.error(
    "arg-align",
    "`arg` points at a u32, so its offset must be a multiple of 4.",
    *replacing(_ARG, "0x4", "0x2"),
)
INPUT_TOO_BIG = BOOK.error(
    "input-too-big",
    "The input queue and its header of 16 bytes must fit in the view.",
    *lines("input = 4096", "input = 2048", VIEW),
)
INPUT_FORMAT = BOOK.error(
    "input-format",
    "`input` is a length, or an offset and a length with a colon between them.",
    *lines('input = "64"', "input = 64", VIEW),
)
INPUT_POWER_OF_TWO = BOOK.error(
    "input-power-of-two",
    "The input queue is a ring buffer, so its length must be a power of two.",
    *lines("input = 100", "input = 128", VIEW),
)
INPUT_ALIGN = BOOK.error(
    "input-align",
    "The offset of the input queue must be a multiple of 16.",
    *lines('input = "0x8:64"', 'input = "0x10:64"', VIEW),
)
REQUEST_FORMAT = BOOK.error(
    "request-format",
    "`request` has two windows, each an offset and a size: the request, then the response.",
    *replacing(_REQUEST, ",0x40:0x80", ""),
)
REQUEST_OVERLAP = BOOK.error(
    "request-overlap",
    "The two windows of `request` must not overlap, or the response would overwrite the "
    "request while it is being read.",
    *replacing(_REQUEST, ",0x40", ",0x20"),
)
REQUEST_WINDOW = BOOK.error(
    "request-window",
    "Each window of `request` needs an offset that is a multiple of 4, and a size of at least "
    "1 byte.",
    *replacing(_REQUEST, "0x80", "0"),
)
FIELD_FORMAT = BOOK.error(
    "field-format",
    "A field is `name:type:offset` with no spaces, and its type is u32, i32, f32, u64 or u8.",
    *replacing(_FIELD, "u32", "u16"),
)
FIELD_NAME = BOOK.error(
    "field-name",
    "A field's name is 1 to 19 lower-case letters, digits and underscores.",
    *replacing(_FIELD, "runs", "Runs"),
)
FIELD_ALIGN = BOOK.error(
    "field-align",
    "A field's offset must be a multiple of the size of its type.",
    *replacing(_FIELD, "u32", "u64"),
)
FIELDS_COUNT = BOOK.error(
    "fields-count",
    "A program shows at most 27 fields.",
    *lines(f'fields = [{_MANY_FIELDS}, "f27:u8:27"]', f"fields = [{_MANY_FIELDS}]", VIEW),
)
PLACE_REGION_FORMAT = BOOK.error(
    "place-region-format",
    "A state or output region is an offset and a length with a colon between them.",
    *replacing(PLACED, "0x0:0x10", "0x0-0x10"),
)
PLACE_REGION_ALIGN = BOOK.error(
    "place-region-align",
    "State and output are sent as words of 4 bytes. So a region's offset and length must be "
    "multiples of 4, and the length at least 4.",
    *replacing(PLACED, "0x0:0x10", "0x0:0x12"),
)
PLACE_FRAME_IN_STATE = BOOK.error(
    "place-frame-in-state",
    "The frame number is a u32 that is sent with the state. So it must lie inside a "
    "`place_state` region, at a multiple of 4.",
    *replacing(PLACED, "= 0x4", "= 0x20"),
)
PLACE_OUT_FANOUT = BOOK.error(
    "place-out-fanout",
    "Each task writes an equal share of every output region, in words of 4 bytes. So the "
    "length must be a multiple of 4 times `fanout`.",
    *lines("fanout = 3", "fanout = 4", PLACED),
)
PLACE_SHOW_ALIGN = BOOK.error(
    "place-show-align",
    "The offset of the show area must be a multiple of 16.",
    *replacing(PLACED, "0x200", "0x208"),
)
PLACE_TOO_BIG = BOOK.error(
    "place-too-big",
    "The state and the output of one frame come to at most 65472 bytes.",
    *replacing(PLACED.replace("0x1000", "0x20000"), '0x10"', '0x10", "0x1000:0x10000"'),
)
PLACE_OVERLAP = BOOK.error(
    "place-overlap",
    "State regions, output regions, the show area and the input queue must not overlap.",
    *replacing(PLACED, "0x200", "0x120"),
)
INBOX_FORMAT = BOOK.error(
    "inbox-format",
    "An inbox is `offset:capacity:record`. The capacity is a power of two from 4 to 131072, and a "
    "record is a multiple of 4 bytes from 4 to 4096.",
    *replacing(INBOX, ":8:", ":10:"),
)
INBOX_ALIGN = BOOK.error(
    "inbox-align",
    "The offset of an inbox must be a multiple of 128.",
    *replacing(INBOX, "0x100:", "0x140:"),
)
INBOX_OVERLAP = BOOK.error(
    "inbox-overlap",
    "The inbox must not overlap the input queue or the request windows.",
    *lines('input = "0x200:64"', 'input = "0x400:64"', INBOX),
)
JOB_BASE_VALUE = BOOK.error(
    "job-base-value",
    "`job_base` is the offset of a u64, so it is a multiple of 8.",
    *lines("job_base = 4", "job_base = 8", JOB),
)
JOB_OUT_FORMAT = BOOK.error(
    "job-out-format",
    "`job_out` is an offset and the size of one record, with a colon between them.",
    *lines('job_out = "0x100"', 'job_out = "0x100:8"', JOB),
)
JOB_OUT_RANGE = BOOK.error(
    "job-out-range",
    "The offset in `job_out` must be a multiple of 4. The size of a record must be a multiple "
    "of 4, from 4 to 256.",
    *lines('job_out = "0x100:6"', 'job_out = "0x100:8"', JOB),
)
JOB_PAYLOAD_FORMAT = BOOK.error(
    "job-payload-format",
    "`job_payload` is an offset and the size of one slot, with a colon between them.",
    *lines('job_payload = "0x100"', 'job_payload = "0x100:32"', JOB),
)
JOB_PAYLOAD_RANGE = BOOK.error(
    "job-payload-range",
    "The offset in `job_payload` must be a multiple of 4. The size of a slot must be a "
    "multiple of 4, from 4 to 0x100000.",
    *lines('job_payload = "0x100:0"', 'job_payload = "0x100:32"', JOB),
)
JOB_OVERLAP = BOOK.error(
    "job-overlap",
    "`job_base`, `job_out` and `job_payload` must not overlap. The last two have 64 slots "
    "each, so they take 64 times the size that is written.",
    *lines("job_base = 0x200", "job_base = 0x300", JOB + 'job_out = "0x100:8"\n'),
)
