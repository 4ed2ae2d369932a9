// Loaded with LD_PRELOAD, this shows the folder $FAKE_INPUT in place of /dev/input, since a test cannot count on
// /dev/uinput. A device is a file whose first line, of 128 bytes, says what it is. Its events are appended.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&function))dlsym(RTLD_NEXT, #function))
#define REDIRECT(path) redirect(path, (char[PATH_MAX]){0})

enum { HEADER_SIZE = 128 };

static const char *redirect(const char *path, char *buffer) {
	const char folder[] = "/dev/input";
	if (strncmp(path, folder, strlen(folder)) != 0) return path;
	snprintf(buffer, PATH_MAX, "%s%s", getenv("FAKE_INPUT"), path + strlen(folder));
	return buffer;
}

DIR *opendir(const char *path) { return REAL(opendir)(REDIRECT(path)); }

int inotify_add_watch(int fd, const char *path, uint32_t mask) { return REAL(inotify_add_watch)(fd, REDIRECT(path), mask); }

int open(const char *path, int flags, ...) {
	va_list arguments;
	va_start(arguments, flags);
	int mode = va_arg(arguments, int);
	va_end(arguments);
	const char *target = REDIRECT(path);
	int fd = REAL(open)(target, flags, mode);
	if (fd >= 0 && target != path) lseek(fd, HEADER_SIZE, SEEK_SET);
	return fd;
}

// A device has no end: it only has no event yet.
ssize_t read(int fd, void *buffer, size_t size) {
	ssize_t count = REAL(read)(fd, buffer, size);
	struct input_id id;
	if (count != 0 || ioctl(fd, EVIOCGID, &id) != 0) return count;
	errno = EAGAIN;
	return -1;
}

static void set_bits(char *bits, int first, int count) {
	for (int bit = first; bit < first + count; bit++) bits[bit / 8] |= 1 << bit % 8;
}

int ioctl(int fd, unsigned long request, ...) {
	va_list arguments;
	va_start(arguments, request);
	void *answer = va_arg(arguments, void *);
	va_end(arguments);

	char header[HEADER_SIZE + 1] = "", name[HEADER_SIZE];
	int product, axes, buttons;
	if (_IOC_TYPE(request) != 'E' || pread(fd, header, HEADER_SIZE, 0) < 0 ||
	    sscanf(header, "%d %d %d %[^\n]", &product, &axes, &buttons, name) != 4)
		return REAL(ioctl)(fd, request, answer);

	int size = _IOC_SIZE(request);
	if (request == EVIOCGBIT(0, size)) set_bits(answer, EV_SYN, EV_ABS + 1);
	else if (request == EVIOCGBIT(EV_KEY, size)) set_bits(answer, BTN_GAMEPAD, buttons);
	else if (request == EVIOCGBIT(EV_ABS, size)) set_bits(answer, ABS_X, axes);
	else if (request == EVIOCGNAME(size)) strcpy(answer, name);
	else if (request == EVIOCGID) *(struct input_id *)answer = (struct input_id){BUS_USB, 0xfeed, product, 1};
	else *(struct input_absinfo *)answer = (struct input_absinfo){.minimum = -100, .maximum = 100};
	return 0;
}
