check: check.o libchecksum.a

libchecksum.a: checksum.o
	$(AR) rc $@ $^
	ranlib $@
