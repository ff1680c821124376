// The last stage of a layer, in the CPUs' fixed point with its eight fractional bits.
#define OPACITY uint(uniforms[5].z)
#define NEARLY_OPAQUE int(uniforms[6].w)

uvec4 to_fixed(vec4 value) {
	return uvec4(value * 65280.0 + 0.5);
}

uvec4 fade(vec4 value) {
	return OPACITY == 65535u ? to_fixed(value) : to_fixed(value) * OPACITY >> 16u;
}

// In the periphery, puts the layer behind those in texture1. A GPU's own blending would stray
// further from the CPUs' with every layer.
vec4 finish(uvec4 layer) {
	if (NEARLY_OPAQUE == 0) {
		return vec4(layer) / 65280.0;
	}
	uvec4 front = uvec4(texelFetch(texture1, ivec2(gl_FragCoord.xy), 0) * 255.0 + 0.5);
	uint showing = uint(max(65519 - 257 * int(front.a), 0));
	uvec4 both = min((front << 8u) + ((layer + 128u >> 8u) * showing >> 8u) + 128u >> 8u, 255u);
	return vec4(both.rgb, int(both.a) >= NEARLY_OPAQUE ? 255u : both.a) / 255.0;
}
