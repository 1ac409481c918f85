resource "random_id" "this" {
  prefix      = "${var.name}-"
  byte_length = 4
}

resource "terraform_data" "policy" {
  input = {
    bucket = random_id.this.hex
    public = false
  }
}
