data "local_file" "built" {
  filename = local_file.index.filename
  lifecycle {
    postcondition {
      condition     = length(jsondecode(self.content)) > 0
      error_message = "The new index is empty."
    }
  }
}
