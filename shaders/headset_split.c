// Splits a screen's pixels into a row for each colour.
#include "shaders/headset.h"
#include "softgl/simd.h"

enum {
	BYTES = LANES * 4
};

void SGL_AT_LEVEL(headset_split)(uint8_t *texels, int pitch, const uint8_t *pixels, int count) {
	int x = 0;
	for (; x + BYTES <= count; x += BYTES) {
		vu16 even[2], odd[2]; // blue with red, and green with alpha
		for (int i = 0; i < 2; i++) {
			vu16 a = (vu16)v_load(pixels + x * 4 + 2 * i * BYTES),
				 b = (vu16)v_load(pixels + x * 4 + (2 * i + 1) * BYTES);
			even[i] = (vu16)v_narrow16(a & 255, b & 255);
			odd[i] = (vu16)v_narrow16(a >> 8, b >> 8);
		}
		v_store(texels + x, v_narrow16(even[0] & 255, even[1] & 255));
		v_store(texels + pitch + x, v_narrow16(odd[0] & 255, odd[1] & 255));
		v_store(texels + 2 * pitch + x, v_narrow16(even[0] >> 8, even[1] >> 8));
	}
	for (; x < count; x++) {
		for (int channel = 0; channel < CHANNELS; channel++) {
			texels[channel * pitch + x] = pixels[x * 4 + channel];
		}
	}
}
