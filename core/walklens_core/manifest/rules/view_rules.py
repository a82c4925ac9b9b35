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
    "All views on a machine come out of one heap of 7 MiB.",
    *lines("view_bytes = 0x800000", "view_bytes = 0x700000"),
)
OUTSIDE_VIEW = BOOK.error(
    "outside-view",
    "Every region ends within `view_bytes`. Queues, inboxes, job slots and the show area are "
    "larger than the numbers written for them.",
    *replacing(_FIELD, "0x4", "0x1000"),
)
ARG_FORMAT = BOOK.error(
    "arg-format", "`arg` is `index` or `view_u32:OFFSET`.", *replacing(_ARG, "view_u32", "view")
)
ARG_OFFSET = BOOK.error(
    "arg-offset",
    "An integer follows `view_u32:`, with no spaces.",
    *replacing(_ARG, ":0x4", ": 0x4"),
)
ARG_ALIGN = BOOK.error(
    "arg-align", "The argument is a u32, so it starts on 4 bytes.", *replacing(_ARG, "0x4", "0x2")
)
INPUT_TOO_BIG = BOOK.error(
    "input-too-big",
    "The queue and its header of 16 bytes must fit in the view.",
    *lines("input = 4096", "input = 2048", VIEW),
)
INPUT_FORMAT = BOOK.error(
    "input-format",
    "`input` is a length, or an offset and a length with a colon between them.",
    *lines('input = "64"', "input = 64", VIEW),
)
INPUT_POWER_OF_TWO = BOOK.error(
    "input-power-of-two",
    "The queue is a ring, whose length is a power of two.",
    *lines("input = 100", "input = 128", VIEW),
)
INPUT_ALIGN = BOOK.error(
    "input-align",
    "The queue starts on 16 bytes.",
    *lines('input = "0x8:64"', 'input = "0x10:64"', VIEW),
)
REQUEST_FORMAT = BOOK.error(
    "request-format",
    "`request` has two windows, each an offset and a size: the request, then the response.",
    *replacing(_REQUEST, ",0x40:0x80", ""),
)
REQUEST_OVERLAP = BOOK.error(
    "request-overlap",
    "The response would overwrite the request while it is being read.",
    *replacing(_REQUEST, ",0x40", ",0x20"),
)
REQUEST_WINDOW = BOOK.error(
    "request-window",
    "Each window starts on 4 bytes and has room for at least one.",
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
    "field-align", "A field starts on a multiple of its size.", *replacing(_FIELD, "u32", "u64")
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
    "State and output travel as words of 4 bytes, and a region holds at least one.",
    *replacing(PLACED, "0x0:0x10", "0x0:0x12"),
)
PLACE_FRAME_IN_STATE = BOOK.error(
    "place-frame-in-state",
    "The frame number travels with the state, so it is an aligned u32 inside a state region.",
    *replacing(PLACED, "= 0x4", "= 0x20"),
)
PLACE_OUT_FANOUT = BOOK.error(
    "place-out-fanout",
    "Each task writes an equal share of every output region, in whole words.",
    *lines("fanout = 3", "fanout = 4", PLACED),
)
PLACE_SHOW_ALIGN = BOOK.error(
    "place-show-align", "The show area starts on 16 bytes.", *replacing(PLACED, "0x200", "0x208")
)
PLACE_TOO_BIG = BOOK.error(
    "place-too-big",
    "The state and the output of one frame come to at most 65472 bytes.",
    *replacing(PLACED.replace("0x1000", "0x20000"), '0x10"', '0x10", "0x1000:0x10000"'),
)
PLACE_OVERLAP = BOOK.error(
    "place-overlap",
    "State regions, output regions, the show area and the input queue share no bytes.",
    *replacing(PLACED, "0x200", "0x120"),
)
INBOX_FORMAT = BOOK.error(
    "inbox-format",
    "An inbox is `offset:capacity:record`. The capacity is a power of two from 4 to 131072, and a "
    "record is a multiple of 4 bytes from 4 to 4096.",
    *replacing(INBOX, ":8:", ":10:"),
)
INBOX_ALIGN = BOOK.error(
    "inbox-align", "An inbox starts on 128 bytes.", *replacing(INBOX, "0x100:", "0x140:")
)
INBOX_OVERLAP = BOOK.error(
    "inbox-overlap",
    "The inbox shares no bytes with the input queue or the request windows.",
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
    "Result records start on 4 bytes, and each is a multiple of 4 bytes from 4 to 256.",
    *lines('job_out = "0x100:6"', 'job_out = "0x100:8"', JOB),
)
JOB_PAYLOAD_FORMAT = BOOK.error(
    "job-payload-format",
    "`job_payload` is an offset and the size of one slot, with a colon between them.",
    *lines('job_payload = "0x100"', 'job_payload = "0x100:32"', JOB),
)
JOB_PAYLOAD_RANGE = BOOK.error(
    "job-payload-range",
    "Payload slots start on 4 bytes, and each is a multiple of 4 bytes from 4 to 0x100000.",
    *lines('job_payload = "0x100:0"', 'job_payload = "0x100:32"', JOB),
)
JOB_OVERLAP = BOOK.error(
    "job-overlap",
    "`job_base`, `job_out` and `job_payload` share no bytes. The last two have 64 slots each.",
    *lines("job_base = 0x200", "job_base = 0x300", JOB + 'job_out = "0x100:8"\n'),
)
