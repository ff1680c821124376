// A box filter for reduced views. Each pixel is the mean of taps × taps samples. Where those lie
// more than a texel apart, each is the mean of two neighbours, so that no thin line falls between.
#include "softgl/kernels/columns.h"
#include <stdlib.h>

struct sample_axis {
	struct sgl_axis axis; // counts samples, not pixels
	bool pairs;
};

static struct sample_axis subdivide(struct sgl_axis axis, int taps) {
	int64_t step = axis.step / taps;
	axis.origin += (step - axis.step) / 2;
	axis.step = step;
	return (struct sample_axis){axis, llabs(step) > SGL_ONE};
}

// Lists the texel rows of pixel row y, and returns their number: a power of two.
static int list_rows(int rows[8], const struct sample_axis *v, int y, int taps) {
	int count = 0;
	for (int i = 0; i < taps; i++) {
		int64_t position = sgl_axis_at(&v->axis, y * taps + i);
		if (v->pairs) {
			rows[count++] = sgl_axis_texel(&v->axis, position - SGL_ONE / 2);
			position += SGL_ONE / 2;
		}
		rows[count++] = sgl_axis_texel(&v->axis, position);
	}
	return count;
}

static void average_lines(
	uint32_t *out, const uint8_t *a, const uint8_t *b, int count, ptrdiff_t ahead) {
	int x = 0;
	for (; x + LANES <= count; x += LANES) {
		prefetch(a + x * 4 + ahead);
		prefetch(b + x * 4 + ahead);
		v_store(out + x, v_average(v_load(a + x * 4), v_load(b + x * 4)));
	}
	if (x < count) {
		v_store(out + x,
			v_average(v_load_part(a + x * 4, count - x), v_load_part(b + x * 4, count - x)));
	}
}

// Leaves the mean of the rows in scratch line `line`, and uses the lines after it.
static void average_rows(const struct sgl_layer *layer, struct sgl_scratch *scratch,
	const int *rows, int count, int line) {
	const struct sgl_image *image = &layer->sampler.image;
	const struct sgl_columns *columns = &scratch->columns;
	uint32_t *out = scratch->lines[line], *other = scratch->lines[line + 1];
	int length = sgl_max(columns->length, 2);
	if (count == 2) {
		average_lines(out, columns_row(columns, image, rows[0], out),
			columns_row(columns, image, rows[1], other), length,
			texel_rows_ahead(&layer->v, columns->length) * image->stride);
		return;
	}
	average_rows(layer, scratch, rows, count / 2, line);
	average_rows(layer, scratch, rows + count / 2, count / 2, line + 1);
	average_lines(out, (const uint8_t *)out, (const uint8_t *)other, length, 0);
}

static void halve(uint32_t *out, const uint32_t *samples, int count) {
	for (int x = 0; x < count; x += LANES) {
		vu32 low = v_load(samples + 2 * x), high = v_load(samples + 2 * x + LANES);
		v_store(out + x, v_average(v_evens(low, high), v_odds(low, high)));
	}
}

static void draw_strip(const struct sgl_layer *layer, const struct sgl_block *block) {
	struct sgl_scratch *scratch = block->scratch;
	struct sgl_columns *columns = &scratch->columns;
	int taps = layer->taps, width = sgl_box_width(block->box), first = block->box.x1 * taps;
	struct sample_axis u = subdivide(layer->u, taps), v = subdivide(layer->v, taps);
	columns_init(columns, &u.axis, first, width * taps, u.pairs);
	// At the usual ratio, the samples of an unscaled texture are its texels.
	int offset = (int)(sgl_axis_at(&u.axis, first) >> 32) - columns->first;
	bool in_place =
		u.axis.step == SGL_ONE && offset >= 0 && offset + width * taps <= columns->length;

	for (int y = block->box.y1; y < block->box.y2; y++) {
		int rows[8];
		average_rows(layer, scratch, rows, list_rows(rows, &v, y, taps), 0);
		const uint32_t *samples = scratch->lines[1];
		if (in_place) {
			samples = scratch->lines[0] + offset;
		} else {
			const uint8_t *texels = (const uint8_t *)scratch->lines[0];
			columns_gather(columns, scratch->lines[1], texels, texels, u.pairs);
		}
		for (int left = taps / 2; left > 0; left /= 2, samples = scratch->lines[1]) {
			halve(scratch->lines[1], samples, width * left);
		}
		merge_line(layer, block, y, samples);
	}
}

void draw_reduce(const struct sgl_layer *layer, const struct sgl_block *block) {
	draw_in_strips(layer, block, draw_strip);
}
