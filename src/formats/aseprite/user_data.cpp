#include "formats/aseprite/drawing.hpp"
#include "formats/limits.hpp"

#include <bit>
#include <cmath>
#include <limits>

namespace puck::formats::aseprite {
namespace {

class PropertyReader {
public:
    PropertyReader(Cursor chunk, std::size_t& values_left) : chunk_{chunk}, values_left_{&values_left} {}

    /// The user's own. Those of extensions are passed over.
    Properties read_maps() {
        Properties users;
        chunk_.take(4);
        for (std::uint32_t count = chunk_.dword(); count > 0; --count) {
            const bool is_users = chunk_.dword() == 0;
            const Properties map = read_map(0);
            if (is_users) users.merge(map);
        }
        return users;
    }

private:
    // In the order of their numbers, from 1.
    enum class Type {
        flag = 1,
        int8,
        uint8,
        int16,
        uint16,
        int32,
        uint32,
        int64,
        uint64,
        fixed,
        float32,
        float64,
        text,
        point,
        size,
        rectangle,
        list,
        map,
        uuid
    };

    Properties read_map(int depth) {
        Properties map;
        for (std::uint32_t count = chunk_.dword(); count > 0; --count) {
            const std::string name = chunk_.text();
            read_value(map, name, chunk_.word(), depth);
        }
        return map;
    }

    Properties read_list(int depth) {
        Properties list;
        const std::uint32_t count = chunk_.dword();
        const int shared_type = chunk_.word();
        for (std::uint32_t index = 0; index < count; ++index) {
            read_value(list, std::to_string(index), shared_type != 0 ? shared_type : chunk_.word(), depth);
        }
        return list;
    }

    Properties read_integers(std::initializer_list<const char*> names) {
        Properties group;
        for (const char* name : names) {
            group.set_integer(name, chunk_.signed_dword());
        }
        return group;
    }

    std::uint64_t read_wide() {
        const std::uint64_t low = chunk_.dword();
        return low | std::uint64_t{chunk_.dword()} << 32;
    }

    std::string read_uuid() {
        std::string text;
        for (int index = 0; index < 16; ++index) {
            const bool starts_group = index >= 4 && index <= 10 && index % 2 == 0;
            text += format_text("{}{:02x}", starts_group ? "-" : "", chunk_.byte());
        }
        return text;
    }

    void read_value(Properties& owner, const std::string& name, int type, int depth) {
        if ((*values_left_)-- == 0) {
            chunk_.refuse(format_text("the user data has more values than the limit of {}", limits::user_data_values));
        }
        if (depth == limits::nesting_depth) {
            chunk_.refuse(format_text("the nesting is deeper than the limit of {} levels", limits::nesting_depth));
        }
        const auto set_number = [&](double value) {
            if (std::isfinite(value)) owner.set_number(name, value);
        };
        const auto set_whole = [&](double value) {
            if (std::abs(value) > std::numeric_limits<int>::max()) return set_number(value);
            owner.set_integer(name, static_cast<int>(value));
        };
        switch (static_cast<Type>(type)) {
        case Type::flag:
            return owner.set_flag(name, chunk_.byte() != 0);
        case Type::int8:
            return set_whole(static_cast<std::int8_t>(chunk_.byte()));
        case Type::uint8:
            return set_whole(chunk_.byte());
        case Type::int16:
            return set_whole(chunk_.signed_word());
        case Type::uint16:
            return set_whole(chunk_.word());
        case Type::int32:
            return set_whole(chunk_.signed_dword());
        case Type::uint32:
            return set_whole(chunk_.dword());
        case Type::int64:
            return set_whole(static_cast<double>(static_cast<std::int64_t>(read_wide())));
        case Type::uint64:
            return set_whole(static_cast<double>(read_wide()));
        case Type::fixed:
            return set_number(chunk_.signed_dword() / 65536.0);
        case Type::float32:
            return set_number(std::bit_cast<float>(chunk_.dword()));
        case Type::float64:
            return set_number(std::bit_cast<double>(read_wide()));
        case Type::text:
            return owner.set_text(name, chunk_.text());
        case Type::point:
            return owner.set_group(name, read_integers({"x", "y"}));
        case Type::size:
            return owner.set_group(name, read_integers({"width", "height"}));
        case Type::rectangle:
            return owner.set_group(name, read_integers({"x", "y", "width", "height"}));
        case Type::list:
            return owner.set_group(name, read_list(depth + 1));
        case Type::map:
            return owner.set_group(name, read_map(depth + 1));
        case Type::uuid:
            return owner.set_text(name, read_uuid());
        }
        chunk_.refuse(format_text("there is no property type {}", type));
    }

    Cursor chunk_;
    std::size_t* values_left_;
};

}  // namespace

Properties read_user_data(Cursor chunk, std::size_t& values_left) {
    enum Flag { has_text = 1, has_color = 2, has_properties = 4 };
    const std::uint32_t flags = chunk.dword();
    Properties data;
    if ((flags & has_text) != 0) data.set_text("text", chunk.text());
    if ((flags & has_color) != 0) data.set_color("color", Color::from_pixel(chunk.color()));
    if ((flags & has_properties) != 0) data.merge(PropertyReader{chunk, values_left}.read_maps());
    return data;
}

}  // namespace puck::formats::aseprite
