// What a group is doing about the enemy. Its march, in `group_state.hpp`, waits while this is anything but
// Clear. This table is the only way that it changes.
//
//     Clear -> Standing <-> Advancing -> Melee -> Pursuing -> Clear
//       `-> Skirmishing
#pragma once

#include "echelon/base/archive.hpp"
#include "echelon/base/enum_set.hpp"

#include <array>
#include <cstdint>
#include <string_view>

namespace echelon {

enum class Posture : std::uint8_t {
    Clear,
    Skirmishing, ///< Each man goes for a foe of his own, as a handful do, and any group at a building.
    Standing,    ///< It is drawn up, and lets the enemy come.
    Advancing,   ///< It goes for him as a body, at a run over the last stretch.
    Melee,
    Pursuing,
};
inline constexpr std::array<std::string_view, 6> postureNames{"clear",     "skirmishing",  "standing to",
                                                              "advancing", "hand to hand", "pursuing"};
constexpr std::size_t choicesOf(Posture /*any*/)
{
    return postureNames.size();
}

enum class PostureCue : std::uint8_t { Scatters, Stands, Advances, Touches, LosesTouch, Pursues, IsClear };

class PostureState {
public:
    constexpr void on(PostureCue cue)
    {
        for (const Transition& transition : transitions) {
            if (transition.cue == cue && transition.from.has(posture_)) {
                posture_ = transition.to;
                return;
            }
        }
    }

    constexpr bool is(Posture posture) const { return posture_ == posture; }
    constexpr Posture value() const { return posture_; }
    constexpr bool isDrawnUp() const { return drawnUp.has(posture_); }

    void traverse(Archive& archive) { archive.field("posture", posture_); }

private:
    using enum Posture;
    using Postures = EnumSet<Posture>;

    static constexpr Postures any = ~Postures{};
    static constexpr Postures drawnUp{Standing, Advancing, Melee, Pursuing};

    struct Transition {
        PostureCue cue;
        Postures from;
        Posture to;
    };

    // clang-format off
    static constexpr std::array<Transition, 7> transitions{{
        {PostureCue::Scatters,   any,                    Skirmishing},
        {PostureCue::Stands,     ~Postures{Melee},        Standing},
        {PostureCue::Advances,   ~Postures{Melee},        Advancing},
        {PostureCue::Touches,    {Standing, Advancing},  Melee},
        {PostureCue::LosesTouch, {Melee},                Standing},
        {PostureCue::Pursues,    any,                    Pursuing},
        {PostureCue::IsClear,    any,                    Clear},
    }};
    // clang-format on

    Posture posture_ = Clear;
};

} // namespace echelon
