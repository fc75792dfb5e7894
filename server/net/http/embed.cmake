# cmake -DROOT=SOURCE_DIR -DFILES=a|b|c -DOUTPUT=assets.cpp -P embed.cmake
# Writes the definition of embedded_assets(): each file plain and gzipped, under its URL path.

# Comments are a quarter of what the client weighs gzipped. A script keeps its line breaks, so that a line's number
# in the browser is its number in the source.
function(copy_without_comments source copy)
  file(READ ${source} text)
  if(source MATCHES "\\.css$")
    string(REGEX REPLACE "/\\*[^*]*\\*/" "" text "${text}")
  else()
    string(REGEX REPLACE "/\\*\\* [^*\n]*\\*/ ?" "" text "\n${text}")
    string(REGEX REPLACE "\n +\\*\n" "\n\n" text "${text}")
    string(REGEX REPLACE "\n *(//|/\\*\\*|\\* |\\*/)[^\n]*" "\n" text "${text}")
    string(SUBSTRING "${text}" 1 -1 text)
  endif()
  file(WRITE ${copy} "${text}")
endfunction()

function(literal_of file result)
  file(READ ${file} hex HEX)
  string(LENGTH "${hex}" digits)
  math(EXPR size "${digits} / 2")
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  set(${result} "{\"${escaped}\", ${size}}" PARENT_SCOPE)
endfunction()

string(REPLACE "|" ";" files "${FILES}")
set(entries "")
foreach(file IN LISTS files)
  file(RELATIVE_PATH source ${ROOT} ${file})
  string(REGEX MATCH "/.*" path ${source})
  if(source MATCHES "^web-client/.*\\.(js|css)$")
    copy_without_comments(${file} ${OUTPUT}.bare)
    set(file ${OUTPUT}.bare)
  endif()
  file(SHA256 ${file} hash)
  string(SUBSTRING ${hash} 0 16 hash)
  file(ARCHIVE_CREATE OUTPUT ${OUTPUT}.gz PATHS ${file} FORMAT raw COMPRESSION GZip COMPRESSION_LEVEL 9)
  literal_of(${file} bytes)
  literal_of(${OUTPUT}.gz gzipped)
  string(APPEND entries "    {\"${path}\", \"${hash}\", ${bytes}, ${gzipped}},\n")
  # Downloading an example under this second name can't overwrite a bot.py that someone has edited.
  if(path MATCHES "^/examples/(.*)")
    string(APPEND entries "    {\"/examples/inarow_${CMAKE_MATCH_1}\", \"${hash}\", ${bytes}, ${gzipped}},\n")
  endif()
endforeach()
file(REMOVE ${OUTPUT}.gz ${OUTPUT}.bare)

file(WRITE ${OUTPUT} "#include \"server/net/http/assets.hpp\"

std::span<const inarow::Asset> inarow::embedded_assets() {
  static constexpr Asset assets[] = {
${entries}  };
  return assets;
}
")
