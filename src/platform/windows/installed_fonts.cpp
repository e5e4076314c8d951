#include "platform/installed_fonts.hpp"

#include "platform/windows/win32.hpp"

#include <dwrite.h>
#include <wrl/client.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <map>
#include <optional>

namespace puck::platform {
namespace {

using Microsoft::WRL::ComPtr;

/// What Windows itself shows each script in, and then the Chinese font that is packed with games. All other families
/// follow, in the system's order.
constexpr std::array preferred_families{L"Segoe UI",       L"Microsoft YaHei",    L"Yu Gothic", L"Malgun Gothic",
                                        L"Nirmala UI",     L"Leelawadee UI",      L"Ebrima",    L"Segoe UI Symbol",
                                        L"Segoe UI Emoji", L"WenQuanYi Micro Hei"};

/// Null if DirectWrite fails. Its shared objects are safe on any thread.
IDWriteFontCollection* system_collection() {
    // Kept for the whole process, since making it reads the list of all fonts.
    static IDWriteFontCollection* const shared = [] {
        IDWriteFactory* factory = nullptr;
        IDWriteFontCollection* collection = nullptr;
        if (SUCCEEDED(DWriteCreateFactory(DWRITE_FACTORY_TYPE_SHARED, __uuidof(IDWriteFactory),
                                          reinterpret_cast<IUnknown**>(&factory)))) {
            factory->GetSystemFontCollection(&collection, FALSE);
        }
        return collection;
    }();
    return shared;
}

ComPtr<IDWriteFontFamily> family_at(IDWriteFontCollection& collection, UINT32 index) {
    ComPtr<IDWriteFontFamily> family;
    collection.GetFontFamily(index, family.GetAddressOf());
    return family;
}

ComPtr<IDWriteFontFamily> family_named(IDWriteFontCollection& collection, const wchar_t* name) {
    UINT32 index = 0;
    BOOL exists = FALSE;
    collection.FindFamilyName(name, &index, &exists);
    return exists ? family_at(collection, index) : nullptr;
}

std::string name_of_family(IDWriteFontFamily& family) {
    ComPtr<IDWriteLocalizedStrings> names;
    UINT32 length = 0;
    if (FAILED(family.GetFamilyNames(names.GetAddressOf())) || FAILED(names->GetStringLength(0, &length))) return {};
    std::wstring name(length, L'\0');
    return SUCCEEDED(names->GetString(0, name.data(), length + 1)) ? to_utf8(name) : std::string{};
}

/// Nothing for a font that is not one file on a disk.
std::optional<FontFile> file_of_font(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    ComPtr<IDWriteFontFile> file;
    ComPtr<IDWriteFontFileLoader> loader;
    ComPtr<IDWriteLocalFontFileLoader> local_loader;
    UINT32 file_count = 1;
    const void* key = nullptr;
    UINT32 key_size = 0;
    UINT32 length = 0;
    if (FAILED(font.CreateFontFace(face.GetAddressOf())) || FAILED(face->GetFiles(&file_count, file.GetAddressOf())) ||
        FAILED(file->GetLoader(loader.GetAddressOf())) || FAILED(loader.As(&local_loader)) ||
        FAILED(file->GetReferenceKey(&key, &key_size)) ||
        FAILED(local_loader->GetFilePathLengthFromKey(key, key_size, &length))) {
        return std::nullopt;
    }
    std::wstring path(length, L'\0');
    if (FAILED(local_loader->GetFilePathFromKey(key, key_size, path.data(), length + 1))) return std::nullopt;
    return FontFile{.path = from_native_path(path),
                    .index = static_cast<int>(face->GetIndex()),
                    .weight = static_cast<int>(font.GetWeight()),
                    .italic = font.GetStyle() != DWRITE_FONT_STYLE_NORMAL};
}

bool has_color_table(IDWriteFont& font) {
    ComPtr<IDWriteFontFace> face;
    if (FAILED(font.CreateFontFace(face.GetAddressOf()))) return false;
    constexpr std::array<UINT32, 3> tags{DWRITE_MAKE_OPENTYPE_TAG('C', 'O', 'L', 'R'),
                                         DWRITE_MAKE_OPENTYPE_TAG('C', 'B', 'L', 'C'),
                                         DWRITE_MAKE_OPENTYPE_TAG('s', 'b', 'i', 'x')};
    return std::ranges::any_of(tags, [&](UINT32 tag) {
        const void* table = nullptr;
        UINT32 size = 0;
        void* context = nullptr;
        BOOL exists = FALSE;
        if (FAILED(face->TryGetFontTable(tag, &table, &size, &context, &exists)) || !exists) return false;
        face->ReleaseFontTable(context);
        return true;
    });
}

bool family_has(IDWriteFontFamily& family, std::u32string_view characters, bool in_color) {
    ComPtr<IDWriteFont> font;
    if (FAILED(family.GetFirstMatchingFont(DWRITE_FONT_WEIGHT_NORMAL, DWRITE_FONT_STRETCH_NORMAL,
                                           DWRITE_FONT_STYLE_NORMAL, font.GetAddressOf()))) {
        return false;
    }
    const auto has = [&](char32_t character) {
        BOOL exists = FALSE;
        return SUCCEEDED(font->HasCharacter(character, &exists)) && exists;
    };
    return std::ranges::all_of(characters, has) && (!in_color || has_color_table(*font.Get()));
}

}  // namespace

std::vector<FontFile> installed_family(const std::string& family) {
    IDWriteFontCollection* collection = system_collection();
    if (!collection) return {};
    const ComPtr<IDWriteFontFamily> found = family_named(*collection, to_utf16(family).c_str());

    std::map<int, std::vector<FontFile>> by_stretch;
    for (UINT32 index = 0; found.Get() && index < found->GetFontCount(); ++index) {
        ComPtr<IDWriteFont> font;
        // Puck imitates a missing bold or italic itself.
        if (FAILED(found->GetFont(index, font.GetAddressOf())) ||
            font->GetSimulations() != DWRITE_FONT_SIMULATIONS_NONE) {
            continue;
        }
        if (const std::optional<FontFile> file = file_of_font(*font.Get())) {
            by_stretch[std::abs(font->GetStretch() - DWRITE_FONT_STRETCH_NORMAL)].push_back(*file);
        }
    }
    return by_stretch.empty() ? std::vector<FontFile>{} : by_stretch.begin()->second;
}

std::vector<std::string> installed_families_with(std::u32string_view characters, bool in_color) {
    IDWriteFontCollection* collection = system_collection();
    if (!collection) return {};
    std::vector<std::string> families;
    const auto consider = [&](const ComPtr<IDWriteFontFamily>& family) {
        if (!family.Get() || !family_has(*family.Get(), characters, in_color)) return;
        std::string name = name_of_family(*family.Get());
        if (!name.empty() && std::ranges::find(families, name) == families.end()) families.push_back(std::move(name));
    };
    for (const wchar_t* name : preferred_families) {
        consider(family_named(*collection, name));
    }
    for (UINT32 index = 0; index < collection->GetFontFamilyCount(); ++index) {
        consider(family_at(*collection, index));
    }
    return families;
}

}  // namespace puck::platform
