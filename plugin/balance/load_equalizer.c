#include "balance/load_equalizer.h"

const struct split_rules default_split_rules = {.damping = 0.5};

// About what a core takes to copy a pixel.
static const float first_rate = 0.25F;

static struct sgl_box cells_under(const struct tile_costs *tiles, int tile) {
	struct sgl_box box = sgl_grid_tile(&tiles->grid, tile);
	return (struct sgl_box){box.x1 * COST_CELLS / tiles->width, box.y1 * COST_CELLS / tiles->height,
		(box.x2 - 1) * COST_CELLS / tiles->width + 1,
		(box.y2 - 1) * COST_CELLS / tiles->height + 1};
}

float cost_map_mean(const struct cost_map *map) {
	return map->mean_rate > 0 ? map->mean_rate : first_rate;
}

double cost_map_predict(const struct cost_map *map, const struct tile_costs *tiles) {
	float usual = cost_map_mean(map);
	double total = 0;
	for (int i = 0; i < tiles->grid.columns * tiles->grid.rows; i++) {
		struct sgl_box cells = cells_under(tiles, i);
		float sum = 0;
		for (int y = cells.y1; y < cells.y2; y++) {
			for (int x = cells.x1; x < cells.x2; x++) {
				sum += map->rates[y][x] > 0 ? map->rates[y][x] : usual;
			}
		}
		tiles->predicted[i] = tiles->work[i] * sum / (float)sgl_box_area(cells);
		total += tiles->predicted[i];
	}
	return total;
}

static void damp(float *rate, float time, float work, float damping) {
	if (work > 0) {
		*rate = *rate > 0 ? damping * *rate + (1 - damping) * time / work : time / work;
	}
}

void cost_map_learn(struct cost_map *map, const struct tile_costs *tiles, double damping) {
	if (damping >= 1) {
		return;
	}
	float times[COST_CELLS][COST_CELLS] = {0}, work[COST_CELLS][COST_CELLS] = {0};
	float all_time = 0, all_work = 0;
	for (int i = 0; i < tiles->grid.columns * tiles->grid.rows; i++) {
		if (tiles->measured[i] <= 0 || tiles->work[i] <= 0) {
			continue;
		}
		all_time += tiles->measured[i];
		all_work += tiles->work[i];
		struct sgl_box cells = cells_under(tiles, i);
		float part = 1 / (float)sgl_box_area(cells);
		for (int y = cells.y1; y < cells.y2; y++) {
			for (int x = cells.x1; x < cells.x2; x++) {
				times[y][x] += tiles->measured[i] * part;
				work[y][x] += tiles->work[i] * part;
			}
		}
	}
	damp(&map->mean_rate, all_time, all_work, (float)damping);
	for (int y = 0; y < COST_CELLS; y++) {
		for (int x = 0; x < COST_CELLS; x++) {
			damp(&map->rates[y][x], times[y][x], work[y][x], (float)damping);
		}
	}
}

double tiles_predicted(const struct tile_costs *tiles, struct sgl_box box) {
	double sum = 0;
	for (int y = box.y1; y < box.y2; y++) {
		for (int x = box.x1; x < box.x2; x++) {
			sum += tiles->predicted[y * tiles->grid.columns + x];
		}
	}
	return sum;
}

// Some of the columns or rows of a box.
static struct sgl_box lines_of(struct sgl_box box, bool columns, int first, int count) {
	return columns ? (struct sgl_box){box.x1 + first, box.y1, box.x1 + first + count, box.y2}
				   : (struct sgl_box){box.x1, box.y1 + first, box.x2, box.y1 + first + count};
}

static bool cuts_columns(const struct sgl_grid *grid, enum split_mode mode, struct sgl_box box) {
	if (mode != SPLIT_2D) {
		return mode == SPLIT_VERTICAL;
	}
	return sgl_box_width(box) > 1 &&
		sgl_box_width(box) * grid->width > sgl_box_height(box) * grid->height;
}

static void split(const struct tile_costs *tiles, enum split_mode mode, struct sgl_box box,
	double cost, struct sgl_region *regions, int count) {
	if (count == 1) {
		regions->tiles = box;
		return;
	}
	int half = count / 2;
	double weights[2] = {0};
	for (int i = 0; i < count; i++) {
		weights[i >= half] += regions[i].weight;
	}
	bool columns = cuts_columns(&tiles->grid, mode, box);
	int lines = columns ? sgl_box_width(box) : sgl_box_height(box), cut = 0;
	double due = cost * weights[0] / (weights[0] + weights[1]), taken = 0;
	// Each worker gets a line if there are enough, since one that draws nothing is not measured.
	int least = lines >= count ? half : 0, most = lines >= count ? lines - (count - half) : lines;
	for (; cut < most; cut++) {
		double next = tiles_predicted(tiles, lines_of(box, columns, cut, 1));
		if (cut >= least && taken + next / 2 > due) {
			break;
		}
		taken += next;
	}
	split(tiles, mode, lines_of(box, columns, 0, cut), taken, regions, half);
	split(tiles, mode, lines_of(box, columns, cut, lines - cut), cost - taken, regions + half,
		count - half);
}

void load_equalize(
	const struct tile_costs *tiles, enum split_mode mode, struct sgl_region *regions, int count) {
	struct sgl_box all = {0, 0, tiles->grid.columns, tiles->grid.rows};
	split(tiles, mode, all, tiles_predicted(tiles, all), regions, count);
}
