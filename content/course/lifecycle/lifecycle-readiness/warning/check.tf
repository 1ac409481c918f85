check "has_products" {
  assert {
    condition     = length(jsondecode(data.local_file.built.content)) > 0
    error_message = "The new index is empty."
  }
}
