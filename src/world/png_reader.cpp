#include "png_reader.hpp"

#include <png.h>

#include <bit>
#include <cerrno>
#include <cstring>
#include <fstream>

namespace echelon {
namespace {

class Reader {
public:
    explicit Reader(std::istream& input)
        : png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_))
    {
        png_set_read_fn(png_, &input, [](png_structp png, png_bytep bytes, std::size_t count) {
            if (!static_cast<std::istream*>(png_get_io_ptr(png))
                     ->read(reinterpret_cast<char*>(bytes), static_cast<std::streamsize>(count))) {
                png_error(png, "the file ends too soon");
            }
        });
        png_set_user_limits(png_, PNG_UINT_31_MAX,
                            PNG_UINT_31_MAX); // The caller's own limit has a better message.
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    }
    Reader(const Reader&) = delete;
    Reader& operator=(const Reader&) = delete;
    ~Reader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // libpng leaves by longjmp, so nothing in these two may need destroying.
    bool readHeader(Raster& raster)
    {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        png_read_info(png_, info_);
        raster.width = static_cast<int>(png_get_image_width(png_, info_));
        raster.height = static_cast<int>(png_get_image_height(png_, info_));
        return true;
    }

    bool readPixels(Raster& raster, const Progress& progress)
    {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            return false;
        }
        png_set_expand_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_strip_alpha(png_);
        if constexpr (std::endian::native == std::endian::little) {
            png_set_swap(png_);
        }
        const int rows = png_set_interlace_handling(png_) * raster.height;
        png_read_update_info(png_, info_);
        if (png_get_rowbytes(png_, info_) != raster.width * sizeof(Raster::Pixel)) {
            png_error(png_, "its pixels cannot be read as colours");
        }
        for (int row = 0; row < rows; ++row) {
            png_read_row(png_,
                         reinterpret_cast<png_bytep>(&raster.pixels[row % raster.height * raster.width]),
                         nullptr);
            progress.report(row, rows);
        }
        return true;
    }

    const std::string& problem() const { return problem_; }

private:
    static void fail(png_structp png, png_const_charp message)
    {
        static_cast<Reader*>(png_get_error_ptr(png))->problem_ = message;
        png_longjmp(png, 1);
    }

    std::string problem_;
    png_structp png_;
    png_infop info_;
};

} // namespace

Result<Raster> readPng(const std::filesystem::path& path, int longestSide, const Progress& progress)
{
    std::ifstream input(path, std::ios::binary);
    if (!input) {
        return failure("{}: cannot be read: {}", path.string(), std::strerror(errno));
    }
    Reader reader(input);
    Raster raster;
    if (!reader.readHeader(raster)) {
        return failure("{}: this is not a whole PNG picture: {}", path.string(), reader.problem());
    }
    if (raster.width > longestSide || raster.height > longestSide) {
        return failure("{0}: the picture is {1} x {2}, and a map is at most {3} x {3}; scale it down",
                       path.string(), raster.width, raster.height, longestSide);
    }
    raster.pixels.resize(raster.width * raster.height);
    if (!reader.readPixels(raster, progress)) {
        return failure("{}: the picture is damaged: {}", path.string(), reader.problem());
    }
    return raster;
}

} // namespace echelon
