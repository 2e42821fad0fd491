#include "echelon/game/client.hpp"

#include <glm/trigonometric.hpp>

namespace echelon {
namespace {

std::optional<Sound> soundOfAssent(const Command& command)
{
    if (const auto* given = commandAs<OrderUnits>(command)) {
        return given->order.isAttack() || given->order.kind == OrderKind::AttackMove ||
                       given->order.kind == OrderKind::Assault
                   ? Sound::Charge
                   : Sound::Acknowledge;
    }
    return commandAs<Signal>(command) != nullptr || commandAs<ChargeThere>(command) != nullptr
               ? std::optional(Sound::Charge)
               : std::nullopt;
}

} // namespace

std::string capitalised(std::string text)
{
    if (!text.empty() && text.front() >= 'a' && text.front() <= 'z') {
        text.front() = static_cast<char>(text.front() - 'a' + 'A');
    }
    return text;
}

Client::Client(std::unique_ptr<Connection> connection, const MatchInfo& info, const Settings& settings,
               glm::vec2 viewSize)
    : connection_(std::move(connection)), isSpectating_(info.choice.isSpectated),
      controls_(*this, settings.tunables, settings.keys, viewSize, info.isSandbox), hasSoundedEnd_(isOver())
{
}

void Client::submit(Submission submission)
{
    if (submission.reply) {
        submission.reply = [presence = std::weak_ptr(presence_),
                            reply = std::move(submission.reply)](const Result<Outcome>& outcome) {
            if (!presence.expired()) {
                reply(outcome);
            }
        };
    }
    connection_->submit(std::move(submission));
}

void Client::attemptAll(std::vector<Command> commands, Sequel sequel)
{
    const std::optional<Sound> assent = commands.empty() ? std::nullopt : soundOfAssent(commands.back());
    const auto isRefused = std::make_shared<bool>(false);
    auto reply = [this, isRefused, sequel = std::move(sequel)](const Result<Outcome>& outcome) {
        if (!outcome) {
            *isRefused = true;
            controls_.sounds().play(Sound::Refuse);
            notify(outcome.error().message);
        }
        if (sequel) {
            sequel(static_cast<bool>(outcome));
        }
    };
    submit(Submission{std::move(commands), std::move(reply)});
    // He hears it in the frame of his click, though the answer may be a round trip away.
    if (assent && !*isRefused) {
        controls_.sounds().play(*assent);
    }
}

void Client::absorb(std::span<const Event> events)
{
    controls_.absorbChanges();
    endedAt_ = isOver() ? std::optional(endedAt()) : std::nullopt;
    heedAnnouncements();
    for (const Event& event : events) {
        report(event);
        sound(event);
    }
}

void Client::heedAnnouncements()
{
    for (const Announcement& announcement : look().story.announcements) {
        if (announcement.tick >= heardUntil_ && announcement.place) {
            controls_.showMark(*announcement.place);
        } else if (announcement.tick >= heardUntil_) {
            controls_.sounds().play(Sound::Gain);
        }
    }
    if (!look().story.announcements.empty()) {
        heardUntil_ = std::max(heardUntil_, look().story.announcements.back().tick + 1);
    }
}

void Client::restore(const ClientState& state)
{
    controls_.restore(state.viewpoint);
    tutorial_ = state.tutorial;
    hasSoundedEnd_ = isOver();
}

bool Client::isOver() const
{
    return look().isOver() || (!isSpectating_ && look().hasLost()) || (tutorial_ && tutorial_->isOver());
}

void Client::notify(std::string text)
{
    constexpr std::size_t mostNotices = 4;
    text = capitalised(std::move(text));
    // News of a group, which starts with its name, takes the place of the last.
    const auto subjectOf = [](std::string_view line) { return line.substr(0, line.find(": ")); };
    std::erase_if(notices_, [&](const Notice& notice) { return subjectOf(notice.text) == subjectOf(text); });
    if (notices_.size() == mostNotices) {
        notices_.erase(notices_.begin());
    }
    notices_.push_back({std::move(text)});
}

void Client::afterFrame(Seconds elapsed)
{
    if (tutorial_) {
        tutorial_->update(controls_);
    }
    if (isOver() && !std::exchange(hasSoundedEnd_, true)) {
        controls_.sounds().play(isSpectating_ || !(look().hasLost() || look().isDraw) ? Sound::Victory
                                                                                      : Sound::Defeat);
    }
    for (Notice& notice : notices_) {
        notice.age += elapsed;
    }
    std::erase_if(notices_, [](const Notice& notice) { return notice.age > noticeLifetime; });
}

} // namespace echelon
