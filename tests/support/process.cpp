#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

#ifdef __APPLE__
extern char** environ; // No header of its system declares it.
#endif

namespace echelon::test {
namespace {

std::string readToEnd(std::FILE* file)
{
    std::string text;
    for (int byte = std::fgetc(file); byte != EOF; byte = std::fgetc(file)) {
        text += static_cast<char>(byte);
    }
    return text;
}

std::vector<std::string> throughEnv(const std::vector<std::string>& command,
                                    const std::vector<std::string>& environment)
{
    std::vector<std::string> words{"env"};
    for (const std::string& entry : environment) {
        const bool removes = entry.find('=') == std::string::npos;
        words.insert(removes ? words.begin() + 1 : words.end(), removes ? "-u" + entry : entry);
    }
    words.insert(words.end(), command.begin(), command.end());
    return words;
}

} // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment)
    : errors_(std::tmpfile())
{
    std::signal(SIGPIPE, SIG_IGN);
    std::array<int, 2> in{};
    std::array<int, 2> out{};
    if (errors_ == nullptr || pipe(in.data()) != 0 || pipe(out.data()) != 0) {
        throw std::runtime_error("cannot make pipes");
    }
    for (const int end : {in[0], in[1], out[0], out[1]}) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(errors_), STDERR_FILENO);

    std::vector<std::string> words = throughEnv(command, environment);
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) {
        arguments[i] = words[i].data();
    }
    const int error = posix_spawnp(&id_, "env", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    input_ = fdopen(in[1], "w");
    output_ = fdopen(out[0], "r");
    if (error != 0) {
        throw std::runtime_error("cannot start " + command.front());
    }
}

Process::~Process()
{
    if (id_ != 0) {
        ::kill(id_, SIGTERM);
    }
    for (std::FILE* file : {input_, output_, errors_}) {
        if (file != nullptr) {
            std::fclose(file);
        }
    }
    if (id_ != 0) {
        waitpid(id_, nullptr, 0);
    }
}

void Process::interrupt() const
{
    ::kill(id_, SIGINT);
}

void Process::kill() const
{
    ::kill(id_, SIGKILL);
}

void Process::writeLine(const std::string& line)
{
    std::fputs((line + '\n').c_str(), input_);
    std::fflush(input_);
}

std::string Process::readLine()
{
    char* bytes = nullptr;
    std::size_t room = 0;
    const auto size = getline(&bytes, &room, output_);
    std::string line(size > 0 ? std::string_view(bytes, size - (bytes[size - 1] == '\n' ? 1 : 0)) : "");
    std::free(bytes);
    return line;
}

Process::Ending Process::finish()
{
    std::fclose(std::exchange(input_, nullptr));
    Ending ending{.output = readToEnd(output_)};
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    ending.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    if (std::fseek(errors_, 0, SEEK_SET) != 0) {
        throw std::runtime_error("cannot read back what the program wrote to standard error");
    }
    ending.errors = readToEnd(errors_);
    return ending;
}

bool isInstalled(const std::string& program)
{
    return Process({"sh", "-c", "command -v \"$0\"", program}).finish().status == 0;
}

Process::Ending runGame(std::vector<std::string> flags, const std::string& input,
                        std::vector<std::string> environment)
{
    flags.insert(flags.begin(), ECHELON_PROGRAM);
    // Graphics drivers keep memory until the process ends, which a leak checker would blame on the game.
    environment.insert(environment.end(), {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR=/nonexistent",
                                           "ASAN_OPTIONS=detect_leaks=0"});
    Process game(flags, environment);
    game.writeLine(input);
    return game.finish();
}

} // namespace echelon::test
