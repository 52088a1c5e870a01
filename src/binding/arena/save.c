// Arena:Save. The arena is read in one go, before `encode` or a finalizer can change it.
#include "save_format.h"

// The stack. HELD lists each value and then its Tag, or TAG_ENCODED for any data.
enum { ENCODE = 2, HELD, BUFFER, DATA_NUMBERS, SHARED_NUMBERS, VALUE };

// The most that a whole number, or a vector, takes.
enum { WHOLE_BYTES = 10, VECTOR_BYTES = 25 };

static void make_room(lua_State *L, Stream *s, size_t bytes) {
  if (stream_left(s) >= bytes + SAVE_CHECKSUM_BYTES) return;
  size_t size = 2 * s->place + bytes + SAVE_CHECKSUM_BYTES;
  s->bytes = (uint8_t *)memcpy(lua_newuserdatauv(L, size, 0), s->bytes, s->place);
  s->size = size;
  lua_replace(L, BUFFER);
}

// Leaves the header blank.
static Stream write_state(lua_State *L, Handle *handle) {
  Counts counts = arena_counts(arena_in(handle));
  size_t size =
      256 + 100 * ((size_t)counts.bullets + counts.targets + counts.obstacles + counts.walls);
  for (;;) {
    Stream s = stream_to_bytes((uint8_t *)lua_newuserdatauv(L, size, 0), size);
    s.place = SAVE_HEADER_BYTES;
    arena_save(arena_in(handle), &s);
    if (s.place + SAVE_CHECKSUM_BYTES <= size) return s;
    size = s.place + s.place / 8 + SAVE_CHECKSUM_BYTES;
    lua_pop(L, 1);
  }
}

static int list_holdings(lua_State *L, Arena *arena) {
  int refs = push_anchored(L, 1, REF_TABLE), count = 0;
  HoldingCursor cursor = {0, 0, 0};
  for (Holding holding; arena_next_holding(arena, &cursor, &holding); count += 2) {
    (void)lua_rawgeti(L, refs, *holding.ref);
    lua_rawseti(L, HELD, count + 1);
    push_integer(L, holding.path ? TAG_PATH : holding.compound ? TAG_PARTS : TAG_ENCODED);
    lua_rawseti(L, HELD, count + 2);
  }
  lua_pop(L, 1);
  return count;
}

static void write_tag(Stream *s, Tag tag) { stream_whole(s, tag, TAG_AGAIN); }

static void write_number(lua_State *L, Stream *s) {
  double number = lua_tonumber(L, VALUE);
  // Lua 5.1 has no integers, so there a whole number is taken for one.
  bool is_whole = LUA_VERSION_NUM == 501 && fabs(number) <= 0x1p53 && number == floor(number);
  if (is_whole || lua_isinteger(L, VALUE)) {
    uint64_t integer = (uint64_t)(is_whole ? (int64_t)number : (int64_t)lua_tointeger(L, VALUE));
    write_tag(s, TAG_INTEGER);
    stream_whole(s, integer << 1 ^ (0 - (integer >> 63)), UINT64_MAX);
  } else {
    write_tag(s, TAG_FLOAT);
    stream_real(s, &number);
  }
}

static void write_text(lua_State *L, Stream *s, Tag tag, int index) {
  size_t length;
  const char *text = lua_tolstring(L, index, &length);
  make_room(L, s, length + 1 + WHOLE_BYTES);
  write_tag(s, tag);
  stream_whole(s, length, UINT64_MAX);
  memcpy(s->bytes + s->place, text, length);
  s->place += length;
}

static void write_encoded(lua_State *L, Stream *s) {
  if (lua_isnil(L, ENCODE))
    refuse(L, argument(ENCODE), "an encode function expected, since some data is a %s",
           type_name(L, VALUE));
  lua_pushvalue(L, ENCODE);
  lua_pushvalue(L, VALUE);
  lua_call(L, 1, 1);
  if (lua_type(L, -1) != LUA_TSTRING)
    refuse(L, argument(ENCODE), "encode must return a string, but returned %s",
           luaL_typename(L, -1));
  write_text(L, s, TAG_ENCODED, lua_gettop(L));
}

static void write_path(lua_State *L, Stream *s, const PathRecipe *recipe) {
  make_room(L, s,
            1 + (size_t)recipe->point_count * VECTOR_BYTES +
                ((size_t)recipe->section_count + 1) * 2 * WHOLE_BYTES);
  write_tag(s, TAG_PATH);
  stream_word(s, recipe->section_count);
  stream_word(s, recipe->point_count);
  for (uint32_t i = 0; i < recipe->section_count; i++) {
    PathSection section = recipe->sections[i];
    describe_section(s, &section);
  }
  for (uint32_t i = 0; i < recipe->point_count; i++) {
    Vec3 point = recipe->points[i];
    stream_vector(s, &point);
  }
}

static void write_parts(lua_State *L, Stream *s, const Compound *compound) {
  make_room(L, s, 2 + compound->count * (sizeof(Part) + 3));
  write_tag(s, TAG_PARTS);
  stream_word(s, compound->count);
  for (uint32_t i = 0; i < compound->count; i++) {
    Part part = compound->parts[i];
    describe_part(s, &part);
  }
}

// Writes its number if it has been written before, and otherwise gives it the next.
static bool write_again(lua_State *L, Stream *s, int numbers, int64_t *count) {
  lua_pushvalue(L, VALUE);
  if (lua_rawget(L, numbers) != LUA_TNIL) {
    write_tag(s, TAG_AGAIN);
    stream_whole(s, (uint64_t)lua_tonumber(L, -1), UINT64_MAX);
    return true;
  }
  lua_pushvalue(L, VALUE);
  push_integer(L, (*count)++);
  lua_rawset(L, numbers);
  return false;
}

static void write_value(lua_State *L, Stream *s, Tag role, int64_t *count) {
  int type = lua_type(L, VALUE);
  make_room(L, s, 1 + WHOLE_BYTES);
  if (type == LUA_TBOOLEAN)
    write_tag(s, lua_toboolean(L, VALUE) ? TAG_TRUE : TAG_FALSE);
  else if (type == LUA_TNUMBER)
    write_number(L, s);
  else if (write_again(L, s, role == TAG_ENCODED ? DATA_NUMBERS : SHARED_NUMBERS, count))
    return;
  else if (role == TAG_PATH)
    write_path(L, s, &path_in(lua_touserdata(L, VALUE))->recipe);
  else if (role == TAG_PARTS)
    write_parts(L, s, (const Compound *)lua_touserdata(L, VALUE));
  else if (type == LUA_TSTRING)
    write_text(L, s, TAG_STRING, VALUE);
  else
    write_encoded(L, s);
}

static int save_arena(lua_State *L) {
  Handle *handle = check_handle(L);
  lua_settop(L, ENCODE);
  if (!handler_at(L, ENCODE, argument(ENCODE))) {
    lua_pushnil(L);
    lua_replace(L, ENCODE);
  }
  lua_newtable(L);
  Stream s = write_state(L, handle);
  int held = list_holdings(L, arena_in(handle));
  lua_newtable(L);
  lua_newtable(L);
  int64_t numbered = 0;
  for (int i = 1; i <= held; i += 2, lua_settop(L, VALUE - 1)) {
    (void)lua_rawgeti(L, HELD, i);
    (void)lua_rawgeti(L, HELD, i + 1);
    write_value(L, &s, (Tag)(int)lua_tonumber(L, -1), &numbered);
  }

  uint64_t magic = SAVE_MAGIC, version = SAVE_VERSION, size = s.place + SAVE_CHECKSUM_BYTES;
  Stream header = stream_to_bytes(s.bytes, SAVE_HEADER_BYTES);
  stream_fixed(&header, &magic, 4);
  stream_fixed(&header, &version, 4);
  stream_fixed(&header, &size, 8);
  uint64_t checksum = hash_bytes(s.bytes, s.place);
  stream_fixed(&s, &checksum, SAVE_CHECKSUM_BYTES);
  lua_pushlstring(L, (const char *)s.bytes, s.place);
  return 1;
}

void add_save_methods(lua_State *L) {
  static const luaL_Reg methods[] = {{"Save", save_arena}, {"Load", load_arena}, {NULL, NULL}};
  add_methods(L, methods);
}
