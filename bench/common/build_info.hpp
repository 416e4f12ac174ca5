// How this program was built. cmake/BuildInfo.cmake writes the definitions.
#pragma once

namespace puzzlebench::bench::build_info {

extern const char* const version;
/// The commit's hash, with `-dirty` if tracked files differed from it, or `unknown`.
extern const char* const commit;
extern const char* const compiler;
extern const char* const type;
extern const char* const flags;

}  // namespace puzzlebench::bench::build_info
