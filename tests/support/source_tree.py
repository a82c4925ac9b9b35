"""A small mesh source tree around one program, `cam`, with C of our own."""

from support.fixture import Fixture

MANIFEST = "programs/cam/program.toml"
HEADER = "programs/cam/src/cam.h"

DEFINES = """\
#define CAM_V_FRAMES 0x00u /* u32 frames taken */
#define CAM_V_DROPS  0x04u
#define CAM_V_GAIN   0x08u /* f32 */
"""
WRITES = """\
    mesh_ctx_set_u32(ctx, CAM_V_FRAMES, 1);
    mesh_ctx_set_u32(ctx, CAM_V_DROPS, 0);
"""
FIELDS = 'fields = ["frames:u32:0x0", "drops:u32:0x4", "gain:f32:0x8"]\n'


def package(folder, kind="ptx"):
    return {f"programs/{folder}/sexc.json": f'{{"name": "@me/{folder}", "kind": "{kind}"}}\n'}


def manifest(name, keys=""):
    view = "" if "view_bytes" in keys else "view_bytes = 0x4000\n"
    return f'name = "{name}"\nabi = 6\n{view}{keys}'


def cam_files(keys=FIELDS, defines=DEFINES, calls=WRITES):
    return {
        MANIFEST: manifest("cam", keys),
        **package("cam"),
        HEADER: defines,
        "programs/cam/src/cam.c": f'#include "cam.h"\nvoid step(mesh_ctx *ctx) {{\n{calls}}}\n',
    }


def fixture_of(files):
    return Fixture("".join(f"--- {name}\n{text}" for name, text in files.items()))


def cam(keys=FIELDS, defines=DEFINES, calls=WRITES, more=None):
    """`more` adds files, or replaces them."""
    return fixture_of(cam_files(keys, defines, calls) | (more or {}))
