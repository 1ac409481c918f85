# The end of the invoice bucket's name. A bucket's name cannot have capital
# letters or symbols.
resource "random_string" "bucket_suffix" {
  length  = 10
  special = false
  upper   = false
}
