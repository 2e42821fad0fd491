#include "network_page.hpp"

namespace echelon {
namespace {

constexpr float captionWidth = 96; ///< Points.
constexpr float actionWidth = 150; ///< Points.

void caption(std::string_view words)
{
    ImGui::AlignTextToFramePadding();
    text(words);
    ImGui::SameLine(ImGui::GetCursorStartPos().x + captionWidth);
}

void leaveRoomForAction()
{
    ImGui::SetNextItemWidth(-actionWidth - ImGui::GetStyle().ItemSpacing.x);
}

} // namespace

void NetworkPage::open(const Game& game)
{
    habits_ = game.library().networkHabits();
}

std::optional<Result<NetworkOptions>> NetworkPage::draw(const PanelContext& context)
{
    constexpr std::size_t longestPassword = 128; ///< Bytes.
    caption("Your name");
    ImGui::SetNextItemWidth(-FLT_MIN);
    textField("##Your name", "It also takes your seat back if you are cut off", habits_.name,
              maxMemberNameBytes);
    caption("Password");
    ImGui::SetNextItemWidth(-FLT_MIN);
    textField("##Password", "None", password_, longestPassword, ImGuiInputTextFlags_Password);

    const auto hosted = drawHosting();
    const auto called = drawJoining();
    const auto found = drawSearch(context);
    const auto address = hosted ? hosted : (called ? called : found);
    if (!address || !*address) {
        return address ? std::optional<Result<NetworkOptions>>(address->error()) : std::nullopt;
    }
    if (const auto kept = context.game.library().keep(habits_); !kept) {
        context.game.warn(kept.error().message);
    }
    return NetworkOptions{.address = **address,
                          .isHost = hosted.has_value(),
                          .name = habits_.name,
                          .password = password_,
                          .observes = observes_ && !hosted};
}

std::optional<Result<net::Address>> NetworkPage::drawHosting()
{
    constexpr std::size_t longestPort = 5; ///< Digits.
    smallText(theme::accent, "HOST");
    caption("UDP port");
    leaveRoomForAction();
    textField("##Port", "", port_, longestPort, ImGuiInputTextFlags_CharsDecimal);
    tooltip("UDP port",
            "Friends beyond your own network reach you only if your router forwards it to this machine.");
    ImGui::SameLine();
    if (!button("Host a match", {actionWidth, 0}, true)) {
        return std::nullopt;
    }
    const auto port = parseInteger(port_);
    return port > 0 && port <= UINT16_MAX ? Result<net::Address>({0, static_cast<std::uint16_t>(*port)})
                                          : failure("A port is a number from 1 to {}.", UINT16_MAX);
}

std::optional<Result<net::Address>> NetworkPage::drawJoining()
{
    smallText(theme::accent, "JOIN");
    caption("Address");
    leaveRoomForAction();
    const bool isEntered = textField("##Address", "Such as 192.168.1.20, or example.org:47800",
                                     habits_.address, maxNameBytes, ImGuiInputTextFlags_EnterReturnsTrue);
    ImGui::SameLine();
    const bool isClicked = button("Join", {actionWidth, 0}, true);
    return isEntered || isClicked ? std::optional(net::Address::parse(habits_.address)) : std::nullopt;
}

std::optional<Result<net::Address>> NetworkPage::drawSearch(const PanelContext& context)
{
    caption("");
    checkbox("Only watch", observes_);
    ImGui::SameLine(ImGui::GetCursorStartPos().x + ImGui::GetContentRegionAvail().x - actionWidth);
    if (button(finder_ ? "Stop looking" : "Find games nearby", {actionWidth, 0})) {
        if (finder_) {
            finder_.reset();
        } else if (auto scout = net::Scout::open()) {
            finder_.emplace(std::move(*scout));
        } else {
            return scout.error();
        }
    }
    if (!finder_) {
        return std::nullopt;
    }
    finder_->update(context.game.time());
    std::optional<Result<net::Address>> chosen;
    for (const auto& [address, notice, seenAt] : finder_->games()) {
        if (button(Phrase("Join###Join {}", address.text()),
                   {captionWidth - ImGui::GetStyle().ItemSpacing.x, 0})) {
            chosen = address;
            habits_.address = address.text();
        }
        ImGui::SameLine();
        shortenedText(theme::plain, Phrase("{}: {}, {} playing{}{}", notice.host, notice.title, notice.seated,
                                           notice.hasStarted ? ", under way" : "",
                                           notice.hasPassword ? ", with a password" : ""));
    }
    if (finder_->games().empty()) {
        smallText(theme::dim, "Looking for games on the local network...");
    }
    return chosen;
}

} // namespace echelon
