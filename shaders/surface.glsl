// A client's surface, faded by its opacity. The filter truncates where the CPUs' does.
uvec4 weigh(uvec4 first, uint first_weight, uvec4 second, uint second_weight) {
	return (first * first_weight >> 16u) + (second * second_weight >> 16u);
}

uvec4 across(ivec2 at, uint weight) {
	return weigh(to_fixed(texel(at)), 65535u - weight, to_fixed(texel(at + ivec2(1, 0))), weight);
}

void main() {
	vec2 u = locate(0, pixel().x), v = locate(1, pixel().y);
	ivec2 at = ivec2(u.x, v.x);
	if (PAIRS.x == 0.0) {
		color = finish(fade(texel(at)));
		return;
	}
	uint right = uint(u.y * 65536.0), lower = uint(v.y * float(OPACITY));
	color = finish(weigh(across(at, right), OPACITY - lower, across(at + ivec2(0, 1), right), lower));
}
