project('checksum', 'c')

compiler = meson.get_compiler('c')
assert(compiler.has_function('strdup') and not compiler.has_function('fork'))
assert(not compiler.has_header('sys/epoll.h') and compiler.sizeof('long') == 8)

checksum = static_library('checksum', 'checksum.c')
check = executable('check', 'check.c', link_with: checksum, dependencies: compiler.find_library('m'))

test('right', check, args: ['abc', '294'], timeout: 300)
test('wrong', check, args: ['abc', '295'], timeout: 300, should_fail: true)
