#include "stream.h"

uint64_t stream_whole(Stream *s, uint64_t number, uint64_t most) {
  if (s->mode == STREAM_HASH) {
    s->hash = hash_word(s->hash, number);
    return number;
  }
  uint64_t read = 0, byte = 0x80;
  for (int shift = 0; byte & 0x80 && shift < 64; shift += 7) {
    byte = (number >> shift & 0x7F) | (number >> shift > 0x7F ? 0x80 : 0);
    stream_fixed(s, &byte, 1);
    read |= (byte & 0x7F) << shift;
  }
  s->is_damaged |= read > most || byte & 0x80;
  return s->is_damaged && s->mode == STREAM_READ ? 0 : read;
}

// A script's -0 is 0 in Lua 5.3 and later, but not in LuaJIT. That must not look like a desync.
INLINE uint64_t real_bits(const Stream *s, double number) {
  return s->mode == STREAM_HASH && number == 0 ? 0 : bits_of(number);
}

void stream_real(Stream *s, double *number) {
  uint64_t bits = s->mode == STREAM_READ ? 0 : real_bits(s, *number);
  stream_fixed(s, &bits, sizeof *number);
  if (s->mode == STREAM_READ) memcpy(number, &bits, sizeof *number);
}

void stream_float(Stream *s, float *number) {
  uint32_t bits = 0;
  if (s->mode == STREAM_WRITE || (s->mode == STREAM_HASH && *number != 0))
    memcpy(&bits, number, sizeof bits);
  uint64_t word = bits;
  stream_fixed(s, &word, sizeof bits);
  bits = (uint32_t)word;
  if (s->mode == STREAM_READ) memcpy(number, &bits, sizeof bits);
}

void stream_reals(Stream *s, double *numbers, const double *usual, int count) {
  uint64_t unusual = 0;
  for (int i = 0; s->mode != STREAM_READ && i < count; i++)
    unusual |= (uint64_t)(real_bits(s, numbers[i]) != real_bits(s, usual[i])) << i;
  stream_fixed(s, &unusual, 1);
  s->is_damaged |= unusual >> count != 0;
  for (int i = 0; i < count; i++) {
    if (unusual >> i & 1)
      stream_real(s, &numbers[i]);
    else if (s->mode == STREAM_READ)
      numbers[i] = usual[i];
  }
}

void stream_vector(Stream *s, Vec3 *v) {
  static const double usual[] = {0, 0, 0};
  double c[3] = {0, 0, 0};
  for (int i = 0; s->mode != STREAM_READ && i < 3; i++) c[i] = vec3_component(*v, i);
  stream_reals(s, c, usual, 3);
  if (s->mode == STREAM_READ) *v = (Vec3){c[0], c[1], c[2]};
}

void stream_rotation(Stream *s, Quat *q) {
  static const double usual[] = {0, 0, 0, 1};
  double c[4] = {0, 0, 0, 0};
  for (int i = 0; s->mode != STREAM_READ && i < 4; i++) c[i] = quat_component(*q, i);
  stream_reals(s, c, usual, 4);
  if (s->mode == STREAM_READ) *q = (Quat){{c[0], c[1], c[2]}, c[3]};
}

uint64_t hash_bytes(const uint8_t *bytes, size_t size) {
  Stream s = stream_from_bytes(bytes, size);
  uint64_t hash = hash_word(HASH_SEED, size), word;
  while (stream_left(&s) > 0) {
    if (stream_left(&s) >= 8)
      stream_fixed(&s, &word, 8);
    else
      stream_fixed(&s, &word, stream_left(&s));
    hash = hash_word(hash, word);
  }
  return hash;
}
