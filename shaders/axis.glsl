// softgl's exact texel positions, for the shaders that read a texture. Fixed-point numbers come as
// a whole part and three parts of the fraction.
#define ORIGIN(axis) ivec4(uniforms[axis])
#define STEP(axis) ivec4(uniforms[2 + axis])
#define LIMITS ivec4(uniforms[4])
#define FIRST ivec2(uniforms[5].xy)
#define TRANSPOSED (uniforms[5].w != 0.0)
#define PAIRS uniforms[6].xy

flat in ivec2 shift;

// The texel of a sample, and how far it lies towards the next.
vec2 locate(int axis, int sample_number) {
	ivec4 parts = ORIGIN(axis) + sample_number * STEP(axis);
	parts.z += parts.w >> 11;
	parts.y += parts.z >> 11;
	return vec2(parts.x + (parts.y >> 10), float((parts.y & 1023) << 11 | (parts.z & 2047)) / 2097152.0);
}

// Along the texture's axes, counted from the first.
ivec2 pixel() {
	ivec2 position = ivec2(gl_FragCoord.xy) + shift;
	return (TRANSPOSED ? position.yx : position) - FIRST;
}

vec4 texel(ivec2 position) {
	return texelFetch(texture0, clamp(position, LIMITS.xy, LIMITS.zw), 0);
}

// Rounds upwards to eight bits, as the CPUs' instruction does.
vec4 average(vec4 a, vec4 b) {
	return floor((a + b) * 127.5 + 0.75) / 255.0;
}
