provider "random" {}

provider "random" {
  alias = "us"
}
