/* The parts of a call, so that the approvals of several handlers can add up to one. A part is a command of the call's
 * own text with all that it starts, or one effect of such a command. A handler names the parts that it leaves. */
#pragma once

#include "effects/effect.h"

#include <stdint.h>

/* The upper half is the command's offset in the text. The lower half is the effect's position from 1, or 0 for all. */
typedef int64_t call_part;

/* Stands for whatever cannot be named as a part. */
#define WHOLE_CALL ((call_part)-1)

struct call_parts {
  call_part *items;
  size_t count;
};

call_part part_of_command(const struct shell_script *script, const struct shell_command *command);
call_part part_of_effect(const struct effects *effects, size_t index);

/* Narrows `left` to what `other` leaves as well. Neither holds WHOLE_CALL. Both get sorted. */
void parts_intersect(struct call_parts *left, struct call_parts *other);

void parts_add(struct call_parts *parts, call_part part);
