#include "png_file.hpp"

#include "echelon/base/files.hpp"

#include <png.h>

namespace echelon {

Result<> writePng(const std::filesystem::path& path, const Picture& picture)
{
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = picture.size.x;
    image.height = picture.size.y;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    std::string bytes(size, '\0');
    const int bottomUp = -3 * picture.size.x;
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.rowsFromBottom.data(), bottomUp,
                                  nullptr) == 0) {
        return failure("{}: cannot be written: {}", path.string(), static_cast<const char*>(image.message));
    }
    bytes.resize(size);
    return replaceFile(path, bytes);
}

} // namespace echelon
