#include "lantern/view.h"
#include "mesh/rt.h"

static void lantern_init(const mesh_ctx *ctx) { mesh_ctx_set_f32(ctx, LANTERN_V_LEVEL, 0.5f); }

static uint32_t lantern_task(const mesh_ctx *ctx, uint32_t op, uint32_t arg) {
    mesh_view view = mesh_ctx_view(ctx);
    if (!mesh_ctx_leader(ctx)) return 0;

    float level = mesh_view_f32(view, LANTERN_V_LEVEL);
    for (uint8_t key; mesh_ctx_input_pop(ctx, &key);) {
        level = key == '+' ? (level + 1.0f) / 2.0f : level / 2.0f;
        mesh_view_set_u32(view, LANTERN_V_PRESSES, mesh_view_u32(view, LANTERN_V_PRESSES) + 1);
        mesh_ctx_count(ctx, LANTERN_C_KEYS, 1);
    }
    for (uint32_t lamp = 0; lamp < LANTERN_LAMPS; lamp++)
        mesh_view_set_f32(view, LANTERN_V_GLOW + 4 * lamp, level * lamp / LANTERN_LAMPS);
    mesh_view_set_f32(view, LANTERN_V_LEVEL, level);
    mesh_view_set_u32(view, LANTERN_V_STEPS, mesh_view_u32(view, LANTERN_V_STEPS) + 1);
    mesh_ctx_count(ctx, LANTERN_C_STEPS, 1);
    return 0;
}

MESH_PROGRAM(lantern_init, lantern_task);
