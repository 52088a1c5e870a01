// Fields on their way to bytes, from bytes, or into a hash. The bytes are the same on every
// machine.
#ifndef RICOCHET_STREAM_H
#define RICOCHET_STREAM_H

#include "../math/hash.h"
#include "../math/quat.h"

typedef enum { STREAM_HASH, STREAM_WRITE, STREAM_READ } StreamMode;

// Only reading changes a field. Writing goes on counting when the room has run out.
typedef struct {
  StreamMode mode;
  uint8_t *bytes;
  size_t size, place;
  uint64_t hash;
  bool is_damaged; // reading then gives zeros
} Stream;

INLINE Stream stream_to_hash(void) { return (Stream){STREAM_HASH, NULL, 0, 0, HASH_SEED, false}; }
INLINE Stream stream_to_bytes(uint8_t *bytes, size_t room) {
  return (Stream){STREAM_WRITE, bytes, room, 0, 0, false};
}

INLINE Stream stream_from_bytes(const uint8_t *bytes, size_t size) {
  return (Stream){STREAM_READ, (uint8_t *)bytes, size, 0, 0, false};
}

INLINE size_t stream_left(const Stream *s) { return s->place < s->size ? s->size - s->place : 0; }

// The low `count` bytes of a word, least first.
INLINE void stream_fixed(Stream *s, uint64_t *word, size_t count) {
  if (s->mode == STREAM_HASH) {
    s->hash = hash_word(s->hash, *word);
  } else if (s->mode == STREAM_WRITE) {
    uint64_t bits = *word;
    uint8_t *at = stream_left(s) >= count ? s->bytes + s->place : NULL;
    if (at) UNROLLED for (size_t i = 0; i < count; i++) at[i] = (uint8_t)(bits >> 8 * i);
    s->place += count;
  } else {
    uint64_t bits = 0;
    s->is_damaged |= stream_left(s) < count;
    const uint8_t *at = s->is_damaged ? NULL : s->bytes + s->place;
    if (at) UNROLLED for (size_t i = 0; i < count; i++) bits |= (uint64_t)at[i] << 8 * i;
    s->place += at ? count : 0;
    *word = bits;
  }
}

// Seven bits a byte, least first. It returns the number, and reads none above `most`.
INTERNAL uint64_t stream_whole(Stream *s, uint64_t number, uint64_t most);

INTERNAL void stream_real(Stream *s, double *number);
INTERNAL void stream_float(Stream *s, float *number);

// A byte that says which of up to eight numbers differ from their usual values, and then those.
INTERNAL void stream_reals(Stream *s, double *numbers, const double *usual, int count);

INTERNAL void stream_vector(Stream *s, Vec3 *v);
INTERNAL void stream_rotation(Stream *s, Quat *q);

INLINE bool stream_flag(Stream *s, bool flag) { return stream_whole(s, flag, 1) != 0; }
INLINE uint32_t stream_word(Stream *s, uint32_t word) {
  return (uint32_t)stream_whole(s, word, UINT32_MAX);
}

// Of any bytes.
INTERNAL uint64_t hash_bytes(const uint8_t *bytes, size_t size);

#endif
