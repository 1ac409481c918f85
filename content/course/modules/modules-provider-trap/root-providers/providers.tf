provider "local" {}

provider "random" {}
