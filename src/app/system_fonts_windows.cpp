#include "system_fonts.hpp"

#include <dwrite.h>
#include <wrl/client.h>

namespace echelon {
namespace {

using Microsoft::WRL::ComPtr;

std::optional<FontFile> fileOf(IDWriteFont& font)
{
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> localLoader;
    UINT32 fileCount = 1;
    const void* key = nullptr;
    UINT32 keySize = 0;
    UINT32 length = 0;
    if (FAILED(font.CreateFontFace(&face)) || FAILED(face->GetFiles(&fileCount, &file)) ||
        FAILED(file->GetReferenceKey(&key, &keySize)) || FAILED(file->GetLoader(&loader)) ||
        FAILED(loader.As(&localLoader)) ||
        FAILED(localLoader->GetFilePathLengthFromKey(key, keySize, &length))) {
        return std::nullopt;
    }
    std::wstring path(length, L'\0');
    if (FAILED(localLoader->GetFilePathFromKey(key, keySize, path.data(), length + 1))) {
        return std::nullopt;
    }
    return FontFile{path, static_cast<int>(face->GetIndex())};
}

std::optional<FontFile> lookIn(IDWriteFontCollection& fonts, UINT32 familyIndex, char32_t letter)
{
    ComPtr<IDWriteFontFamily> family;
    ComPtr<IDWriteFont> font;
    BOOL hasLetter = FALSE;
    const bool isFound =
        SUCCEEDED(fonts.GetFontFamily(familyIndex, &family)) &&
        SUCCEEDED(family->GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                               DWRITE_FONT_STYLE_NORMAL, &font)) &&
        SUCCEEDED(font->HasCharacter(letter, &hasLetter)) && hasLetter != FALSE;
    return isFound ? fileOf(*font.Get()) : std::nullopt;
}

} // namespace

std::optional<FontFile> findSystemFont(char32_t letter)
{
    ComPtr<IDWriteFactory> factory;
    ComPtr<IDWriteFontCollection> fonts;
    if (FAILED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                   reinterpret_cast<IUnknown**>(factory.GetAddressOf()))) ||
        FAILED(factory->GetSystemFontCollection(&fonts))) {
        return std::nullopt;
    }
    // First those that Windows shows its own text in, and then any.
    for (const wchar_t* name : {L"Segoe UI", L"Microsoft YaHei UI", L"Yu Gothic UI", L"Malgun Gothic",
                                L"Nirmala UI", L"Leelawadee UI", L"Segoe UI Symbol"}) {
        UINT32 index = 0;
        BOOL exists = FALSE;
        fonts->FindFamilyName(name, &index, &exists);
        if (auto file = exists != FALSE ? lookIn(*fonts.Get(), index, letter) : std::nullopt) {
            return file;
        }
    }
    for (UINT32 index = 0; index < fonts->GetFontFamilyCount(); ++index) {
        if (auto file = lookIn(*fonts.Get(), index, letter)) {
            return file;
        }
    }
    return std::nullopt;
}

} // namespace echelon
