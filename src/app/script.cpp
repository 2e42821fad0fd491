#include "script.hpp"

#include "options.hpp"

#include "echelon/base/files.hpp"
#include "echelon/base/text.hpp"

#include <condition_variable>
#include <fstream>
#include <iostream>
#include <mutex>
#include <thread>

namespace echelon {

struct Script::Lines {
    static constexpr std::size_t mostAhead = 64;

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<std::string> waiting;
    bool hasEnded = false;

    void readFrom(std::streambuf& input)
    {
        std::string line;
        bool isSkipping = false;
        for (int byte = input.sbumpc(); byte != std::streambuf::traits_type::eof(); byte = input.sbumpc()) {
            if (byte == '\n') {
                if (!std::exchange(isSkipping, false)) {
                    add(std::exchange(line, {}));
                }
            } else if (!isSkipping) {
                line += static_cast<char>(byte);
                // An overlong line goes on at once to be refused, and the rest of it is never stored.
                isSkipping = line.size() > maxConsoleLineBytes;
                if (isSkipping) {
                    add(std::exchange(line, {}));
                }
            }
        }
        add(std::move(line));
        const std::scoped_lock lock(mutex);
        hasEnded = true;
        changed.notify_all();
    }

    void add(std::string line)
    {
        std::unique_lock lock(mutex);
        changed.wait(lock, [&] { return waiting.size() < mostAhead; });
        waiting.push_back(std::move(line));
        changed.notify_all();
    }
};

Result<Script> Script::open(const std::string& source)
{
    Script script;
    script.lines_ = std::make_shared<Lines>();
    script.name_ = source == "-" ? "standard input" : source;
    if (source == "-") {
        // Unsynchronised, the reader holds no lock of the C library, which would keep the program from
        // exiting.
        std::ios::sync_with_stdio(false);
        std::thread([lines = script.lines_] { lines->readFrom(*std::cin.rdbuf()); }).detach();
        return script;
    }
    const std::filesystem::path path = pathOf(source);
    if (std::error_code ignored; std::filesystem::is_fifo(path, ignored)) {
        std::thread([lines = script.lines_, path] {
            lines->readFrom(*std::ifstream(path).rdbuf());
        }).detach();
        return script;
    }
    const auto text = readTextFile(path, 256 * mebibyte);
    if (!text) {
        return text.error();
    }
    for (const std::string_view line : splitLines(*text)) {
        script.lines_->waiting.emplace_back(line);
    }
    script.lines_->hasEnded = true;
    return script;
}

bool Script::runNextLine(Host& host, Seconds patience)
{
    std::unique_lock lock(lines_->mutex);
    lines_->changed.wait_for(lock, patience, [&] { return !lines_->waiting.empty() || lines_->hasEnded; });
    if (lines_->waiting.empty()) {
        return false;
    }
    const std::string line = std::move(lines_->waiting.front());
    lines_->waiting.pop_front();
    lines_->changed.notify_all();
    lock.unlock();

    ++lineNumber_;
    if (const auto answer = runConsoleLine(host, line)) {
        if (!answer->isOk) {
            hasFailed_ = true;
            logLine(fmt::format("{}:{}: {}", name_, lineNumber_, answer->error));
        }
        std::cout << answer->json << '\n' << std::flush;
    }
    return true;
}

bool Script::hasEnded() const
{
    const std::scoped_lock lock(lines_->mutex);
    return lines_->hasEnded && lines_->waiting.empty();
}

} // namespace echelon
