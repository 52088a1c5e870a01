// Which bullets are listed is unpredictable. So instead of branching, these loops gather bits, or
// write every index and count only some.
#include "screen.h"

#include "grid.h"
#include "lanes.h"

#if HAS_AVX2_PATH
#include <immintrin.h>
#endif

static uint32_t list_due(const Arena *arena, uint32_t begin, uint32_t end, uint32_t *list) {
  uint32_t count = 0;
  for (uint32_t i = begin; i < end; i++) {
    list[count] = i;
    count += arena->due[i] <= arena->time;
  }
  return count;
}

static uint32_t list_all(uint32_t begin, uint32_t end, uint32_t *list) {
  for (uint32_t i = begin; i < end; i++) list[i - begin] = i;
  return end - begin;
}

enum { SPAN_BATCH = 256 };

typedef uint32_t CellLanes __attribute__((vector_size(sizeof(Cell))));

// A bullet's flight in this step, if its leg lasts, is `half_way` either side of `center`, give or
// take `girth`. That is negated for an arc, which can leave a target and come back.
typedef struct {
  double center[3][SPAN_BATCH], half_way[3][SPAN_BATCH], girth[SPAN_BATCH];
  uint64_t cell[SPAN_BATCH];
} Spans;

// Nothing differs along a flat axis, and the grid has one cell there.
INLINE bool is_flat(const Arena *arena, int axis) {
  return vec3_component(arena->free_axes, axis) == 0;
}

// A bullet whose leg ends, or that reaches further than a cell's list does, is put in the last
// cell.
INLINE void measure_spans(const Arena *arena, uint32_t first, Spans *spans, uint32_t slot) {
  const Grid *grid = &arena->grid;
  const Leg *leg = &arena->legs[first];
  double half = (arena->time - arena->step_start) / 2;
  Lanes after = arena->step_start + half - GATHER(leg[lane].start);
  Lanes girth = GATHER(arena->kinds[leg[lane].kind].radius), falls = {0};
  bool any_falling = (leg[0].flags | leg[1].flags | leg[2].flags | leg[3].flags) & FALLING;
  if (any_falling) falls = GATHER(leg[lane].flags & FALLING ? 1 : 0);
  Lanes square = {0};
  LaneBits cell = {0};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    if (is_flat(arena, axis)) continue;
    Lanes velocity = GATHER(vec3_component(leg[lane].velocity, axis));
    Lanes center = GATHER(vec3_component(leg[lane].origin, axis)) + velocity * after;
    if (any_falling) {
      Lanes gravity = GATHER(vec3_component(arena->kinds[leg[lane].kind].gravity, axis));
      gravity *= falls;
      center += gravity * (after * after / 2);
      velocity += gravity * after;
      girth += LANES_ABS(gravity) * (half * half / 2);
    }
    Lanes half_way = velocity * half;
    square += half_way * half_way;
    LaneBits line = (LaneBits)(center * grid->axes[axis].cells_per_unit + ROUNDER);
    cell |= (line & grid->axes[axis].mask) << grid->axes[axis].shift;
    memcpy(&spans->center[axis][slot], &center, sizeof center);
    memcpy(&spans->half_way[axis][slot], &half_way, sizeof half_way);
  }
  Lanes room = grid->reach - girth, due;
  memcpy(&due, &arena->due[first], sizeof due);
  LaneBits unruly = IS_NEGATIVE(room * LANES_ABS(room) - square) | ~(LaneBits)(arena->time - due);
  cell |= (0 - (unruly >> 63)) & grid->last_cell;
  if (any_falling) girth *= 1 - 2 * falls;
  memcpy(&spans->girth[slot], &girth, sizeof girth);
  memcpy(&spans->cell[slot], &cell, sizeof cell);
}

// Sets a pair's sign bit unless the bullet passes clear of the target, or flies straight on from
// well inside it.
INLINE void test_pairs(const Arena *arena, const Spans *spans, const uint32_t *slot,
                       const uint32_t *target, uint64_t *verdicts) {
  const Blip *blips = arena->blips;
  Lanes apart = {0}, along = {0}, length = {0};
  UNROLLED for (int axis = 0; axis < 3; axis++) {
    if (is_flat(arena, axis)) continue;
    Lanes half_way = GATHER(spans->half_way[axis][slot[lane]]);
    Lanes to_blip = GATHER(vec3_component(blips[target[lane]].center, axis)) -
                    GATHER(spans->center[axis][slot[lane]]);
    apart += to_blip * to_blip;
    along += to_blip * half_way;
    length += half_way * half_way;
  }
  Lanes girth = GATHER(spans->girth[slot[lane]]), inner = GATHER(blips[target[lane]].inner);
  Lanes outer = GATHER(blips[target[lane]].outer) + LANES_ABS(girth),
        outside = apart - outer * outer;
  LaneBits at_an_end = IS_NEGATIVE(outside + length - 2 * LANES_ABS(along));
  LaneBits between = IS_NEGATIVE(LANES_ABS(along) - length);
  between &= IS_NEGATIVE(outside * length - along * along);
  inner += girth;
  LaneBits was_inside = IS_NEGATIVE(apart + length + 2 * along - inner * LANES_ABS(inner));
  LaneBits verdict = (at_an_end | between) & (IS_NEGATIVE(girth) | ~was_inside);
  memcpy(verdicts, &verdict, sizeof verdict);
}

// For a multiple of LANES bullets, up to SPAN_BATCH.
INLINE uint32_t list_batch(const Arena *arena, uint32_t begin, uint32_t size, uint32_t *list) {
  Spans spans;
  for (uint32_t slot = 0; slot < size; slot += LANES)
    measure_spans(arena, begin + slot, &spans, slot);

  // A bit for each bullet whose cell lists anything.
  uint64_t near[SPAN_BATCH / 64] = {0};
  for (uint32_t first = 0; first < size; first += LANES) {
    uint64_t bits = 0;
    UNROLLED for (uint32_t lane = 0; lane < LANES; lane++) {
      bits |= (uint64_t)(arena->cell_counts[spans.cell[first + lane]] != 0) << lane;
    }
    near[first / 64] |= bits << first % 64;
  }

  uint32_t slots[CELL_SLOTS * SPAN_BATCH + LANES], targets[CELL_SLOTS * SPAN_BATCH + LANES];
  uint32_t pairs = 0, count = 0;
  for (uint32_t word = 0; word < COUNT_OF(near); word++)
    for (uint64_t bits = near[word]; bits; bits &= bits - 1) {
      uint32_t slot = 64 * word + (uint32_t)__builtin_ctzll(bits),
               listed = arena->cell_counts[spans.cell[slot]];
      CellLanes repeated = (CellLanes){0} + slot;
      memcpy(&targets[pairs], &arena->cells[spans.cell[slot]], sizeof(Cell));
      memcpy(&slots[pairs], &repeated, sizeof repeated);
      list[count] = begin + slot;
      pairs += listed == CROWDED ? 0 : listed;
      count += listed == CROWDED;
    }
  for (; pairs % LANES; pairs++) { // fill the last lanes with a repeat
    slots[pairs] = slots[pairs - 1];
    targets[pairs] = targets[pairs - 1];
  }

  uint64_t verdicts[COUNT_OF(slots)];
  for (uint32_t i = 0; i < pairs; i += LANES)
    test_pairs(arena, &spans, &slots[i], &targets[i], &verdicts[i]);
  // A bullet's pairs are neighbours, so the last bullet listed is all that it takes to list it
  // once.
  for (uint32_t i = 0, last = NONE; i < pairs; i += 64) {
    uint64_t bits = 0;
    for (uint32_t k = pairs - i < 64 ? pairs - i : 64; k-- > 0;)
      bits = bits << 1 | verdicts[i + k] >> 63;
    for (; bits; bits &= bits - 1) {
      uint32_t slot = slots[i + (uint32_t)__builtin_ctzll(bits)];
      list[count] = begin + slot;
      count += slot != last;
      last = slot;
    }
  }
  return count;
}

INLINE uint32_t list_near_targets(const Arena *arena, uint32_t begin, uint32_t end,
                                  uint32_t *list) {
  const Arena local = *arena; // so that the compiler knows that no write changes it
  uint32_t count = 0;
  for (uint32_t size; end - begin >= LANES; begin += size) {
    size = end - begin < SPAN_BATCH ? (end - begin) / LANES * LANES : SPAN_BATCH;
    count += list_batch(&local, begin, size, list + count);
  }
  return count + list_all(begin, end, list + count);
}

// Not inlined, so that its stack is not taken where the other one runs.
__attribute__((noinline)) static uint32_t
list_near_targets_plain(const Arena *arena, uint32_t begin, uint32_t end, uint32_t *list) {
  return list_near_targets(arena, begin, end, list);
}

#if HAS_AVX2_PATH
AVX2 static uint32_t list_near_targets_avx2(const Arena *arena, uint32_t begin, uint32_t end,
                                            uint32_t *list) {
  return list_near_targets(arena, begin, end, list);
}

AVX2 static uint32_t list_due_avx2(const Arena *arena, uint32_t begin, uint32_t end,
                                   uint32_t *list) {
  const __m256d time = _mm256_set1_pd(arena->time);
  uint32_t count = 0;
  for (const double *due = arena->due + begin; end - begin >= 64; begin += 64, due += 64) {
    uint64_t bits = 0;
    UNROLLED for (int i = 0; i < 64; i += 4) {
      __m256d are_due = _mm256_cmp_pd(_mm256_loadu_pd(due + i), time, _CMP_LE_OQ);
      bits |= (uint64_t)_mm256_movemask_pd(are_due) << i;
    }
    do { // two at a time, since 64 bullets seldom hold more
      UNROLLED for (int i = 0; i < 2; i++, bits &= bits - 1) {
        list[count] = begin + (uint32_t)__builtin_ctzll(bits | SIGN_BIT);
        count += bits != 0;
      }
    } while (bits);
  }
  return count + list_due(arena, begin, end, list + count);
}
#endif

uint32_t screen_bullets(const Arena *arena, uint32_t begin, uint32_t list[SCREEN_BATCH + 1]) {
  uint32_t end =
      arena->used[BULLETS] - begin < SCREEN_BATCH ? arena->used[BULLETS] : begin + SCREEN_BATCH;
  if (arena->target_count > 0 && !arena->grid.laid) return list_all(begin, end, list);
#if HAS_AVX2_PATH
  if (HAS_AVX2())
    return (arena->grid.laid ? list_near_targets_avx2 : list_due_avx2)(arena, begin, end, list);
#endif
  return (arena->grid.laid ? list_near_targets_plain : list_due)(arena, begin, end, list);
}
