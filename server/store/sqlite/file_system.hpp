// SQLite's own way to files, except that a read which the disk fails is not called corruption.
#pragma once

namespace inarow::sqlite {

// The name of the VFS, which the first call registers.
const char* file_system();

}  // namespace inarow::sqlite
