#include "loader/hsa/targets.h"

#include "loader/failure.h"

#include <stdlib.h>
#include <string.h>

#define OVERRIDE "HSA_OVERRIDE_GFX_VERSION"

// A GPU's name ends in one digit each for its minor version and its stepping.
static bool differ_only_in_stepping(const char *gpu, const char *other) {
    size_t length = strlen(gpu);
    return length == strlen(other) && length > strlen("gfx900") && !strncmp(gpu, other, length - 1);
}

bool amd_gpu_runs(const struct device_info *info, const struct image *image) {
    if (is_too_old_for_amd(info->gpu))
        return fail("the GPU is %s (%s), and lanec needs gfx9 or later", info->gpu, info->name);
    if (!strcmp(info->gpu, image->gpu) || !strcmp(info->generic_target, image->gpu))
        return true;
    fail("the image is for %s, but the GPU is %s (%s); link with -mcpu=%s", image->gpu, info->gpu,
         info->name, info->gpu);
    const char *override = getenv(OVERRIDE);
    if (override && *override)
        return fail("%s, or change " OVERRIDE ", which is %s", failure(), override);
    if (strstr(image->gpu, "-generic") && !*info->generic_target)
        return fail("%s, since this runtime offers no generic target; ROCm 6.4 does", failure());
    // RDNA cards of one family run each other's code.
    if (differ_only_in_stepping(info->gpu, image->gpu)) {
        const char *digits = image->gpu + strlen("gfx");
        return fail("%s, or try " OVERRIDE "=%.2s.%c.%c", failure(), digits, digits[2], digits[3]);
    }
    return false;
}
