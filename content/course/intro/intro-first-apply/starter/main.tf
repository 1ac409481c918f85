resource "random_id" "batch" {
  byte_length = 4
}

resource "local_file" "status" {
  filename = "out/status.txt"
  content  = "maintenance"
}

resource "local_file" "release" {
  filename = "out/release.txt"
  content  = "Release ${random_id.batch.hex}\n"
}
