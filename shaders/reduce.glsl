// A surface in the periphery: the GLSL version of softgl's box filter, which averages in pairs,
// first down and then across.
#define TAPS int(uniforms[6].z)

// Takes in the next of up to eight values. After the last, `value` is their mean.
void fold(int index, inout vec4 value, inout vec4 one, inout vec4 two, inout vec4 four) {
	if ((index & 1) == 0) {
		one = value;
		return;
	}
	value = average(one, value);
	if ((index & 2) == 0) {
		two = value;
		return;
	}
	value = average(two, value);
	if ((index & 4) == 0) {
		four = value;
		return;
	}
	value = average(four, value);
}

// The texel that comes at this place among those of the pixel.
int nth_texel(int axis, int index) {
	int pairs = int(PAIRS[axis]);
	int first = int(locate(axis, pixel()[axis] * TAPS + (index >> pairs)).x);
	// Across, a pair stays together at the edge.
	if (axis == 0) {
		first = max(min(first, LIMITS.z - pairs), LIMITS.x);
	}
	return first + (index & pairs);
}

vec4 column(int u) {
	vec4 value, one, two, four;
	for (int i = 0; i < TAPS << int(PAIRS.y); i++) {
		value = texel(ivec2(u, nth_texel(1, i)));
		fold(i, value, one, two, four);
	}
	return value;
}

void main() {
	vec4 value, one, two, four;
	for (int i = 0; i < TAPS << int(PAIRS.x); i++) {
		value = column(nth_texel(0, i));
		fold(i, value, one, two, four);
	}
	color = finish(fade(value));
}
