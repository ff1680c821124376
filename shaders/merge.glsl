// The periphery, enlarged, fading with distance from the gaze into the inset that it is blended
// over. Here the shift leads from the reduced image to its place in the texture.
#define HALVED (uniforms[6].z != 0.0)
#define HIGHLIGHT uniforms[6].w
#define DISC uniforms[7]

// A halved image is enlarged with two averages, and rounded as they round.
vec4 between(vec4 a, vec4 b, float towards_b) {
	return HALVED ? average(towards_b < 0.5 ? a : b, average(a, b)) : mix(a, b, towards_b);
}

vec4 across(ivec2 at, float towards_next) {
	return between(texelFetch(texture0, at, 0), texelFetch(texture0, at + ivec2(1, 0), 0), towards_next);
}

void main() {
	vec2 u = locate(0, int(gl_FragCoord.x)), v = locate(1, int(gl_FragCoord.y));
	ivec2 at = ivec2(u.x, v.x) + shift;
	vec4 periphery = vec4(between(across(at, u.y), across(at + ivec2(0, 1), u.y), v.y).rgb, 1.0);

	float fade = clamp((distance(gl_FragCoord.xy, DISC.xy) - DISC.z) / max(DISC.w, 1e-6), 0.0, 1.0);
	float inset = 1.0 - fade * fade * (3.0 - 2.0 * fade);
	color = periphery * (1.0 - inset) + vec4(0.0, 0.0, 0.5, 0.5) * inset * HIGHLIGHT;
}
