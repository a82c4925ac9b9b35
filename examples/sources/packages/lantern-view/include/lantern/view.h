/* The view of lantern, which dims a row of lamps to follow the keys that it is sent. */
#ifndef LANTERN_VIEW_H
#define LANTERN_VIEW_H

#define LANTERN_LAMPS 64u

#define LANTERN_V_STEPS   0x00u /* u32 steps since init */
#define LANTERN_V_LEVEL   0x04u /* f32 brightness, from 0 to 1 */
#define LANTERN_V_PRESSES (LANTERN_V_LEVEL + 4u) /* u32 keys taken from the queue */
#define LANTERN_V_GLOW    0x100u /* f32 x 64, one for each lamp */

#define LANTERN_VIEW_BYTES  0x1000u
#define LANTERN_INPUT_BYTES 64u

/* Counters. */
enum { LANTERN_C_STEPS, LANTERN_C_KEYS };

#endif
