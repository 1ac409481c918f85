data "local_file" "built" {
  filename = local_file.index.filename
}
