// A hash of all that decides how an arena goes on. Data, handlers and wall names are not in it, nor
// is the layout of memory or the number of steps it took to get here.
#ifndef RICOCHET_CHECKSUM_H
#define RICOCHET_CHECKSUM_H

#include "state.h"

INTERNAL uint64_t arena_checksum(const Arena *arena);

#endif
