// Takes the place of libjbig in a game's archive. That library is under the GPL, and Debian's SDL2_image does not load
// without it, by way of libtiff. These are the functions that libtiff names. It calls them only for a TIFF with JBIG
// compression, and gives up on that file when jbg_dec_in() fails.

extern "C" {

void jbg_dec_init(void*) {}
void jbg_dec_free(void*) {}
int jbg_newlen(unsigned char*, unsigned long) {
    return 0;
}
int jbg_dec_in(void*, unsigned char*, unsigned long, unsigned long*) {
    return -1;
}
const char* jbg_strerror(int) {
    return "this game has no JBIG decoder";
}
unsigned long jbg_dec_getsize(const void*) {
    return 0;
}
unsigned char* jbg_dec_getimage(const void*, int) {
    return nullptr;
}

// Puck writes no TIFF.
void jbg_enc_init(void*, unsigned long, unsigned long, int, unsigned char**, void*, void*) {}
void jbg_enc_out(void*) {}
void jbg_enc_free(void*) {}
}
