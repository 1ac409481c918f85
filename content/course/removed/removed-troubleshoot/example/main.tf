resource "local_file" "user_photos" {
  filename = "out/photos.zip"
  content  = "12000 photos\n"
}
