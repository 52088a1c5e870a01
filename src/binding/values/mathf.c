// Mathf.
#include "../module.h"
#include "operand.h"

// Defines a function of numbers a, b and c from its formula.
#define MATHF(name, count, push, formula)                                                          \
  static int mathf_##name(lua_State *L) {                                                          \
    double a = check_number(L, 1), b = (count) > 1 ? check_number(L, 2) : 0,                       \
           c = (count) > 2 ? check_number(L, 3) : 0;                                               \
    (void)b, (void)c;                                                                              \
    return push(L, formula);                                                                       \
  }

// A whole number, as an integer where it fits one.
INLINE int push_whole(lua_State *L, double whole) {
  return whole >= -0x1p63 && whole < 0x1p63 ? push_integer(L, (int64_t)whole)
                                            : push_number(L, whole);
}

// An argument that was given as an integer stays one.
INLINE int push_argument(lua_State *L, int arg, double number) {
  if (!lua_isinteger(L, arg)) return push_number(L, number);
  lua_pushvalue(L, arg);
  return 1;
}

INLINE SinCos sincos_radians(double radians) { return trig_sincos(radians * DEGREES_PER_RADIAN); }

INLINE double tangent(SinCos angle) { return angle.sin / angle.cos; }

MATHF(sin, 1, push_number, sincos_radians(a).sin)
MATHF(cos, 1, push_number, sincos_radians(a).cos)
MATHF(tan, 1, push_number, tangent(sincos_radians(a)))
MATHF(asin, 1, push_number, trig_asin(a) * RADIANS_PER_DEGREE)
MATHF(acos, 1, push_number, trig_acos(a) * RADIANS_PER_DEGREE)
MATHF(atan, 1, push_number, trig_atan2(a, 1) * RADIANS_PER_DEGREE)
MATHF(atan2, 2, push_number, trig_atan2(a, b) * RADIANS_PER_DEGREE)
MATHF(sqrt, 1, push_number, sqrt(a))
MATHF(exp, 1, push_number, exp(a))
MATHF(log10, 1, push_number, log10(a))
MATHF(pow, 2, push_number, pow(a, b))
MATHF(sign, 1, push_integer, a >= 0 ? 1 : -1)
MATHF(approximately, 2, push_boolean, approximately(a, b))
MATHF(lerp, 3, push_number, lerp(a, b, clamp01(c)))
MATHF(lerp_unclamped, 3, push_number, lerp(a, b, c))
MATHF(lerp_angle, 3, push_number, lerp_angle(a, b, c))
MATHF(inverse_lerp, 3, push_number, inverse_lerp(a, b, c))
MATHF(smooth_step, 3, push_number, smooth_step(a, b, c))
MATHF(move_towards, 3, push_number, move_towards(a, b, c))
MATHF(move_towards_angle, 3, push_number, move_towards_angle(a, b, c))
MATHF(repeat, 2, push_number, repeat(a, b))
MATHF(ping_pong, 2, push_number, ping_pong(a, b))
MATHF(delta_angle, 2, push_number, delta_angle(a, b))
MATHF(next_power_of_two, 1, push_whole, next_power_of_two(a))
MATHF(closest_power_of_two, 1, push_whole, closest_power_of_two(a))
MATHF(is_power_of_two, 1, push_boolean, next_power_of_two(a) == a)

INLINE int push_rounded(lua_State *L, double (*to_whole)(double)) {
  double number = check_number(L, 1);
  return fabs(number) < 0x1p53 || !lua_isinteger(L, 1) ? push_whole(L, to_whole(number))
                                                       : push_self(L);
}

static int mathf_floor(lua_State *L) { return push_rounded(L, floor); }
static int mathf_ceil(lua_State *L) { return push_rounded(L, ceil); }
static int mathf_round(lua_State *L) { return push_rounded(L, rint); }

static int mathf_abs(lua_State *L) {
  if (!lua_isinteger(L, 1)) return push_number(L, fabs(check_number(L, 1)));
  int64_t integer = lua_tointeger(L, 1);
  return integer == INT64_MIN ? push_number(L, 0x1p63)
                              : push_integer(L, integer < 0 ? -integer : integer);
}

static int mathf_log(lua_State *L) {
  double number = check_number(L, 1);
  if (is_absent(L, 2)) return push_number(L, log(number));
  double base = check_number(L, 2); // powers of the usual two bases come out exact
  return push_number(L, base == 10 ? log10(number) : log2(number) / log2(base));
}

static int mathf_clamp(lua_State *L) {
  double value = check_number(L, 1), low = check_number(L, 2), high = check_number(L, 3);
  double result = clamp(value, low, high);
  return push_argument(L, value < low ? 2 : value > high ? 3 : 1, result);
}

static int mathf_clamp01(lua_State *L) {
  double value = check_number(L, 1);
  return value == clamp01(value) || isnan(value) ? push_argument(L, 1, value)
                                                 : push_integer(L, value > 0);
}

INLINE int push_extreme(lua_State *L, double sign) {
  int count = lua_gettop(L), winner = 1;
  if (count == 0) return push_integer(L, 0);
  double best = check_number(L, 1);
  for (int arg = 2; arg <= count; arg++) {
    double number = check_number(L, arg);
    if (sign * number > sign * best) {
      best = number;
      winner = arg;
    }
  }
  return push_argument(L, winner, best);
}

static int mathf_max(lua_State *L) { return push_extreme(L, 1); }
static int mathf_min(lua_State *L) { return push_extreme(L, -1); }

INLINE int push_damped(lua_State *L, bool wraps) {
  double from = check_number(L, 1), to = check_number(L, 2);
  if (wraps) to = from + delta_angle(from, to);
  Vec3 velocity = {check_number(L, 3), 0, 0};
  lua_pushnumber(L,
                 smooth_damp_with_arguments(L, (Vec3){from, 0, 0}, (Vec3){to, 0, 0}, &velocity).x);
  return 1 + push_number(L, velocity.x);
}

static int mathf_smooth_damp(lua_State *L) { return push_damped(L, false); }
static int mathf_smooth_damp_angle(lua_State *L) { return push_damped(L, true); }

static const luaL_Reg MATHF_FUNCTIONS[] = {
    {"Abs", mathf_abs},
    {"Acos", mathf_acos},
    {"Approximately", mathf_approximately},
    {"Asin", mathf_asin},
    {"Atan", mathf_atan},
    {"Atan2", mathf_atan2},
    {"Ceil", mathf_ceil},
    {"CeilToInt", mathf_ceil},
    {"Clamp", mathf_clamp},
    {"Clamp01", mathf_clamp01},
    {"ClosestPowerOfTwo", mathf_closest_power_of_two},
    {"Cos", mathf_cos},
    {"DeltaAngle", mathf_delta_angle},
    {"Exp", mathf_exp},
    {"Floor", mathf_floor},
    {"FloorToInt", mathf_floor},
    {"InverseLerp", mathf_inverse_lerp},
    {"IsPowerOfTwo", mathf_is_power_of_two},
    {"Lerp", mathf_lerp},
    {"LerpAngle", mathf_lerp_angle},
    {"LerpUnclamped", mathf_lerp_unclamped},
    {"Log", mathf_log},
    {"Log10", mathf_log10},
    {"Max", mathf_max},
    {"Min", mathf_min},
    {"MoveTowards", mathf_move_towards},
    {"MoveTowardsAngle", mathf_move_towards_angle},
    {"NextPowerOfTwo", mathf_next_power_of_two},
    {"PingPong", mathf_ping_pong},
    {"Pow", mathf_pow},
    {"Repeat", mathf_repeat},
    {"Round", mathf_round},
    {"RoundToInt", mathf_round},
    {"Sign", mathf_sign},
    {"Sin", mathf_sin},
    {"SmoothDamp", mathf_smooth_damp},
    {"SmoothDampAngle", mathf_smooth_damp_angle},
    {"SmoothStep", mathf_smooth_step},
    {"Sqrt", mathf_sqrt},
    {"Tan", mathf_tan},
    {NULL, NULL},
};

void open_mathf(lua_State *L) {
  const struct {
    const char *name;
    double value;
  } constants[] = {
      {"Deg2Rad", RADIANS_PER_DEGREE},
      {"Epsilon", UNITY_EPSILON},
      {"Infinity", INFINITY},
      {"NegativeInfinity", -INFINITY},
      {"PI", PI},
      {"Rad2Deg", DEGREES_PER_RADIAN},
  };
  lua_newtable(L);
  set_functions(L, MATHF_FUNCTIONS, 0);
  for (size_t i = 0; i < COUNT_OF(constants); i++) {
    lua_pushnumber(L, constants[i].value);
    lua_setfield(L, -2, constants[i].name);
  }
}
