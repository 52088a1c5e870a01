// The hits that lie ahead of bullets in a crowd, listed so that the crowd is not searched again
// after each one. It is a cache: each hit is solved again before it is used.
#ifndef RICOCHET_AGENDA_H
#define RICOCHET_AGENDA_H

#include "../../math/ranking.h"
#include "../targets/targets.h"

// An entry's key is its time, and its item the target's serial and slot.
typedef struct {
  uint32_t epoch;            // it means nothing unless this is the agendas' own
  uint32_t next, end;        // in the pool
  uint32_t wanted;           // how many hits to list next time
  double until;              // it lists every hit before this time
  double ties_at;            // the hits that tie with this time are listed first, by serial
  double top_speed, seconds; // 0 unless it lists a rim: see rim.h
} Agenda;

typedef struct {
  Agenda *items;    // by bullet index
  uint32_t cleared; // how many of them have ever been set
  Agenda shared;    // for one bullet that has no item
  uint32_t sharer;
  Ranked *pool;
  uint32_t pool_used, epoch;
} Agendas;

// A search that solves for more targets than this is worth remembering.
enum { CROWD = 32 };

INLINE Ranked agenda_entry(const Targets *targets, uint32_t slot, double time) {
  return (Ranked){time, (uint64_t)targets->items[slot].serial << 32 | slot};
}

// NONE if the target has gone or jumped since.
INLINE uint32_t agenda_slot(const Targets *targets, Ranked entry) {
  const Target *target = &targets->items[(uint32_t)entry.item];
  return !target_has(target, TARGET_GONE) && target->serial == entry.item >> 32
             ? (uint32_t)entry.item
             : NONE;
}

INLINE bool agenda_lists_rim(const Agenda *agenda) { return agenda->top_speed > 0; }

INLINE void agendas_forget(Agendas *agendas) {
  agendas->pool_used = 0;
  agendas->sharer = NONE;
  if (LIKELY(++agendas->epoch != 0)) return;
  agendas->epoch = 1;
  agendas->cleared = 0;
}

// NULL if the bullet has none.
INLINE Agenda *agendas_find(Agendas *agendas, uint32_t index) {
  Agenda *agenda = index == agendas->sharer   ? &agendas->shared
                   : index < agendas->cleared ? &agendas->items[index]
                                              : NULL;
  return agenda && agenda->epoch == agendas->epoch ? agenda : NULL;
}

// `wanted` is how many hits it is to list at first.
INLINE Agenda agenda_empty(const Agendas *agendas, uint32_t wanted) {
  return (Agenda){agendas->epoch, 0, 0, wanted, -INFINITY, -INFINITY, 0, 0};
}

// Gives a bullet an empty agenda: one of the `capacity` items, or else the shared one.
INTERNAL void agendas_open(Agendas *agendas, uint32_t index, uint32_t capacity, uint32_t wanted);

// Orders the hits that tie with an event's time. False if some may not be listed.
INTERNAL bool agenda_gather_ties(const Agendas *agendas, Agenda *agenda, double time);

// For a bullet that has changed its velocity at `time`. Only a large tie at that moment is kept.
INTERNAL void agenda_turn(const Agendas *agendas, Agenda *agenda, double time, double last_start);

#endif
