// The program has no terminal of its own, so that a double click opens none. It keeps the pipes and files
// that it is given, and for the other streams borrows the terminal that it was started from, if any.
#include "process.hpp"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

namespace echelon {
namespace {

bool isRedirected(DWORD stream)
{
    const DWORD type = GetFileType(GetStdHandle(stream));
    return type == FILE_TYPE_PIPE || type == FILE_TYPE_DISK;
}

void connect(std::FILE* stream, bool borrowsTerminal)
{
    if (borrowsTerminal) {
        std::freopen(stream == stdin ? "CONIN$" : "CONOUT$", stream == stdin ? "r" : "w", stream);
        std::setvbuf(stream, nullptr, _IONBF, 0);
    } else if (_fileno(stream) >= 0) {
        _setmode(_fileno(stream), _O_BINARY); // Answers are the same bytes on every system.
    }
}

} // namespace

void prepareProcess()
{
    // Asked first, because attaching may change the handles.
    const bool hasInput = isRedirected(STD_INPUT_HANDLE);
    const bool hasOutput = isRedirected(STD_OUTPUT_HANDLE);
    const bool hasErrors = isRedirected(STD_ERROR_HANDLE);
    const bool hasTerminal =
        !(hasInput && hasOutput && hasErrors) && AttachConsole(ATTACH_PARENT_PROCESS) != 0;
    if (hasTerminal) {
        SetConsoleOutputCP(CP_UTF8);
    }
    connect(stdin, hasTerminal && !hasInput);
    connect(stdout, hasTerminal && !hasOutput);
    connect(stderr, hasTerminal && !hasErrors);
}

} // namespace echelon
