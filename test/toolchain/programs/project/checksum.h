#pragma once

unsigned checksum(const char *text);
