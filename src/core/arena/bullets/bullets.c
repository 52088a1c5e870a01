#include "bullets.h"

void bullets_copy(Bullets *to, uint32_t place, const Bullets *from, uint32_t index) {
  const Leg *leg = &from->legs[index];
  to->legs[place] = *leg;
  to->born[place] = from->born[index];
  to->ids[place] = from->ids[index];
  to->tallies[place] = from->tallies[index];
  if (leg_has(leg, BULLET_CURVED)) to->curves[place] = from->curves[index];
  if (leg_has(leg, BULLET_STOPPED)) to->headings[place] = from->headings[index];
  if (leg_has(leg, BULLET_TIMED)) to->timers[place] = from->timers[index];
  if (leg_has(leg, BULLET_LOCKED)) to->locks[place] = from->locks[index];
  if (leg_has(leg, BULLET_JUMPED)) to->formers[place] = from->formers[index];
}

// A bit for each of the 64 from `first` on that is not gone. A branch on each would often be
// mispredicted.
INLINE uint64_t live_bits(const Bullets *bullets, uint32_t first) {
  uint64_t bits = 0;
  for (uint32_t i = 0; i < 64 && first + i < bullets->used; i++)
    bits |= (uint64_t)!leg_has(&bullets->legs[first + i], BULLET_GONE) << i;
  return bits;
}

void bullets_compact(Bullets *bullets) {
  uint32_t kept = 0;
  for (uint32_t first = bullets->first_live; first < bullets->used; first += 64)
    for (uint64_t live = live_bits(bullets, first); live; live &= live - 1) {
      uint32_t i = first + lowest_bit(live);
      bullets_copy(bullets, kept, bullets, i);
      bullets->due[kept] = bullets->due[i];
      bullets->clearances[kept] = bullets->clearances[i];
      bullets->plans[kept++] = bullets->plans[i];
    }
  ASSERT(kept == bullets->live);
  bullets->used = kept;
  bullets->first_live = bullets->rounded = 0;
}

void bullets_link_lock(Bullets *bullets, uint32_t index, uint32_t *first) {
  bullets->locks[index].previous = NONE;
  bullets->locks[index].next = *first;
  if (*first != NONE) bullets->locks[*first].previous = index;
  *first = index;
}

void bullets_unlink_lock(Bullets *bullets, uint32_t index, uint32_t *first) {
  Lock lock = bullets->locks[index];
  ASSERT((lock.previous == NONE) == (*first == index));
  *(lock.previous == NONE ? first : &bullets->locks[lock.previous].next) = lock.next;
  if (lock.next != NONE) bullets->locks[lock.next].previous = lock.previous;
}
