#include "mesh/rt.h"

#define COUNTER_V_TOTAL 0x0u /* u64 the sum of all arguments */
#define COUNTER_V_TASKS 0x8u /* u32 tasks run */

static void counter_init(const mesh_ctx *ctx) { (void)ctx; }

static uint32_t counter_task(const mesh_ctx *ctx, uint32_t op, uint32_t arg) {
    mesh_view view = mesh_ctx_view(ctx);
    if (!mesh_ctx_leader(ctx)) return 0;
    mesh_view_set_u64(view, COUNTER_V_TOTAL, mesh_view_u64(view, COUNTER_V_TOTAL) + arg);
    mesh_view_set_u32(view, COUNTER_V_TASKS, mesh_view_u32(view, COUNTER_V_TASKS) + 1);
    return 0;
}

MESH_PROGRAM(counter_init, counter_task);
