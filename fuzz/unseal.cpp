// usage: unseal FILE. Writes the form of sealing.hpp to standard output.

#include "sealing.hpp"

#include <iostream>

int main(int count, char** arguments)
try {
    using namespace echelon;
    for (const FileKind kind : {FileKind::Save, FileKind::Replay, FileKind::Map}) {
        if (const auto file = RecordFile::read(arguments[count - 1], kind)) {
            std::cout << static_cast<char>(file->version());
            for (const Record& record : file->records()) {
                const Bytes contents = *file->unpack(record);
                std::cout << fuzz::marker << static_cast<char>(record.kind);
                std::cout.write(reinterpret_cast<const char*>(&record.tick), sizeof(record.tick));
                std::cout << fuzz::textOf(contents.data(), contents.size());
            }
            return 0;
        }
    }
    return 1;
} catch (const std::exception&) {
    return 1;
}
