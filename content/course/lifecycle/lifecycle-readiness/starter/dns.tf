# The warehouse calls the server directly, by this name.
resource "terraform_data" "dns" {
  input = {
    name   = "web.${random_id.site.hex}.internal"
    target = basename(local_file.server.filename)
  }
}
