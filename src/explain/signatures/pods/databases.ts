import { signatures } from "../../signature.ts";

/** Databases and brokers that do not start in their Pods. */
export const databaseSignatures = signatures({ from: "the container", causes: ["app-fails"] }, [
  {
    id: "container/bad-setting",
    says: [
      "Invalid changelog file lost+found",
      "initdb: … exists but is not empty",
      "--initialize specified but the data directory has files in it",
      "It contains a lost+found directory",
      "lost+found is not in the form of topic-partition",
    ],
    message: "the database wants an empty data directory, and the root of a new volume holds lost+found",
    cures: {
      "use a subdirectory: mount the volume with a `subPath`, or for PostgreSQL set PGDATA to a folder below the mount":
        "",
    },
  },
  {
    id: "container/permission-denied",
    says: ["/lost+found: Permission denied", "Permission denied: … /lost+found"],
    message: "the program walks into lost+found, which the root of every ext4 volume has, and which only root may read",
    cures: { "mount the volume with a `subPath`, or keep the data in a folder below the mount": "" },
  },
  {
    id: "container/bad-setting",
    says: ["Found directory … is not in the form of topic-partition"],
    unless: ["lost+found"],
    message:
      "Kafka wants only its topics in its data directory, and something else has written there, as when two programs share a volume",
    cures: { "give Kafka a claim or a `subPath` of its own, and move that folder out": "" },
  },
  {
    id: "container/data-locked",
    yieldsTo: ["container/permission-denied"],
    summary: "Two Pods use one data directory",
    says: [
      "<Unable to lock ./ibdata1|lock DB directory: resource temporarily unavailable|Unable to lock the lock file|Can't lock aria control file>",
      "lock file postmaster.pid already exists",
      "Another process with pid {pid} is using unix socket file",
      "<DBPathInUse|LockObtainFailedException|Failed to acquire lock on file .lock|Could not acquire lock on data directory>",
    ],
    message: "another Pod holds the lock on this volume: a second replica, or the old Pod of a rolling update",
    cures: { "run one replica with the Recreate strategy, or a StatefulSet, which gives each its own volume": "" },
  },
  {
    id: "container/permission-denied",
    says: ["failed to obtain node locks"],
    unless: ["LockObtainFailedException"],
    message: "Elasticsearch's user, 1000, may not write to its data volume; less often, another Pod uses the same one",
    cures: {
      "set `securityContext.fsGroup: 1000`; on hostPath and NFS, chown the folder to 1000 there or in an init container":
        "",
      "give each replica a volume of its own": "",
    },
  },
  {
    id: "container/data-of-other-version",
    summary: "The volume holds data of another major version",
    says: [
      "<database files are incompatible with server|Invalid MySQL server downgrade|Invalid featureCompatibilityVersion|Can't handle RDB format version>",
      "<Unsupported redo log format|Upgrade after a crash is not supported|cannot upgrade a node from version|cannot downgrade a node from version|This version of MongoDB is too recent|The data directory was initialized by PostgreSQL version>",
    ],
    message: "the volume's data was written by another major version than the image's",
    cures: {
      "pin the image to the earlier tag, then dump and restore or upgrade the data; or delete the PVC if the data can go":
        "",
    },
  },
  {
    id: "container/data-of-other-version",
    says: [
      "in 18+, these Docker images are configured to store database data",
      "there appears to be PostgreSQL data in",
    ],
    message:
      "from version 18, which an unpinned tag now gives, the postgres image keeps its data in a folder for each version, and refuses a volume at /var/lib/postgresql/data",
    cures: {
      "pin the image to the version that wrote the data; for a new database, mount the volume at /var/lib/postgresql":
        "",
    },
  },
  {
    id: "container/bad-setting",
    says: ["root execution of the PostgreSQL server is not permitted", "can not run elasticsearch as root"],
    message: "the server refuses to run as root; a `command` skips the entrypoint that would change the user",
    cures: { "pass options in `args` rather than `command`, or set `runAsUser` to the image's user": "" },
  },
  {
    id: "container/bad-setting",
    says: ["MYSQL_USER and MYSQL_PASSWORD are for configuring a regular user"],
    message: "MYSQL_USER cannot be root, which exists already",
    cures: { "remove MYSQL_USER, and set MYSQL_ROOT_PASSWORD": "" },
  },
  {
    id: "container/peer-unreachable",
    says: [
      "<master_not_discovered_exception|master not discovered yet|master not discovered or elected yet>",
      "the default discovery settings are unsuitable for production use",
    ],
    is: "app-fails",
    message: "the Elasticsearch nodes do not find enough of each other to elect a master",
    cures: {
      "point `discovery.seed_hosts` at a headless Service with `publishNotReadyAddresses`, and match `cluster.initial_master_nodes` to the Pods; for one replica, set `discovery.type: single-node`":
        "",
    },
  },
  {
    id: "node/max-map-count",
    summary: "Elasticsearch needs a higher vm.max_map_count",
    says: ["requires at least: vm.max_map_count", "vm.max_map_count … is too low"],
    confidence: "certain",
    message: "the node's vm.max_map_count is too low, and a Pod's securityContext cannot set it",
    cures: {
      "raise it on the nodes, or from a privileged init container; or set `node.store.allow_mmap: false`":
        "sudo sysctl -w vm.max_map_count=262144",
    },
  },

  {
    id: "container/peer-unreachable",
    says: [
      "It is not safe to bootstrap <form|from> this node",
      "WSREP: failed to open gcomm backend connection: <110|131>",
      "<timeout_waiting_for_tables|Waiting for Mnesia tables for|It may not be safe to bootstrap the cluster from this node>",
    ],
    message:
      "all members stopped, and this one waits for a quorum or for the one that stopped last, which the StatefulSet does not start until this one is ready",
    cures: {
      "use `podManagementPolicy: Parallel`, or boot the member with the newest data by force (`rabbitmqctl force_boot`, Galera's safe_to_bootstrap)":
        "",
    },
  },
  {
    id: "container/peer-unreachable",
    says: [
      "<Waiting for elasticsearch cluster to become ready|Cluster is not yet ready> (request params: wait_for_status=green",
    ],
    is: "app-fails",
    confidence: "likely",
    message:
      "the probe waits for Elasticsearch to be green, which it is not while it starts, lacks a master, or has replica shards and only one node",
    cures: {
      "run enough nodes, or for one set `clusterHealthCheckParams` to wait_for_status=yellow; otherwise explain its log":
        "",
    },
  },
  {
    id: "container/peer-unreachable",
    says: ["probe failed: Error: unable to perform an operation on node rabbit@"],
    is: "probe-fails",
    confidence: "likely",
    message:
      "RabbitMQ's tools do not reach its own node: it is still starting on too little CPU, its name does not resolve (`clusterDomain`), or the volume has an older Erlang cookie",
    cures: {
      "give it more CPU and time, check the cluster's DNS and domain, and keep the cookie and password of the first install":
        "kubectl logs {pod} {-n} | kubewhy explain",
    },
  },
  {
    id: "container/damaged-data",
    summary: "A database's files are damaged",
    says: [
      "<could not locate a valid checkpoint record|Database page corruption on disk|Bad file format reading the append only file|Corrupted RDB file|WT_PANIC: WiredTiger library panic|CorruptIndexException>",
      "could not open file … global/pg_control: No such file or directory",
    ],
    message:
      "the data on the volume is damaged, as after a kill in mid-write, a full disk, or two Pods writing at once",
    cures: {
      "copy the volume, then restore a backup or run the database's repair tool (pg_resetwal, redis-check-aof --fix, mongod --repair); use the Recreate strategy from then on":
        "",
    },
  },
  {
    id: "container/unfit-storage",
    summary: "The volume's file system lacks what a database needs",
    says: [
      "WiredTiger.wt: handle-open: open: Operation not permitted",
      "<directory-sync: fdatasync|fsync directory …>: Invalid argument",
      "<SQLITE_BUSY: |OperationalError: |err=|error=|Error: >database is locked",
      "could not link file … Operation not supported",
    ],
    message:
      "the database needs file locks and links that a share (SMB, NFS, a folder of the host) may not give, or another Pod has its files open",
    cures: { "put it on a block disk, with one replica; on SMB, `nobrl` in `mountOptions` may do": "" },
  },
  {
    id: "container/unfit-storage",
    says: ["Unable to initialize backend: … <errno 524|does not support O_DIRECT>"],
    message: "MinIO needs direct I/O, which this volume does not give, as is common on NFS",
    cures: { "put it on a block disk or a local volume": "" },
  },
  {
    id: "container/mapped-file-lost",
    summary: "A file that a program has mapped into memory cannot be written",
    says: ["signal SIGBUS: bus error code=0x2"],
    confidence: "possible",
    message: "the program cannot use a file that it has mapped into memory: most often its volume is full",
    cures: {
      "free space on the volume, or enlarge its claim; for Prometheus, then set `--storage.tsdb.retention.size`": "",
    },
  },
  {
    id: "container/damaged-data",
    says: ["bad member ID arg (strconv.ParseUint: parsing : invalid syntax)"],
    message: "the etcd member's ID is empty: its start script finds old data on the volume, but no ID stored with it",
    cures: {
      "while the other members have quorum, remove this one with `etcdctl member remove`, delete its PVC and let it join again; a single member needs its ID written back to the member_id file":
        "",
    },
  },
  {
    id: "container/data-of-other-cluster",
    summary: "The volume holds the identity of an earlier cluster",
    says: [
      "doesn't match stored <clusterId|broker.id|node.id>",
      "<InconsistentClusterIdException|Invalid cluster.id in|Incompatible clusterIDs in>",
      "join validation on cluster state with a different cluster uuid",
    ],
    message:
      "the volume was kept from an earlier install and has its cluster ID, while the other members, or the chart's Secret, have a new one",
    cures: {
      "set the cluster ID back to the stored one, or delete this member's PVC if its data can go; keep every member's data on a claim":
        "",
    },
    cases: [
      {
        when: ["doesn't match stored <broker.id|node.id>"],
        message:
          "the volume was written by a Kafka broker with another number: the ID's setting has changed since an earlier install, or brokers share one volume",
        cures: { "set the broker's ID back to the stored one, and give each broker a claim of its own": "" },
      },
    ],
  },
  {
    id: "container/permission-denied",
    says: ["ERROR: child process failed, exited with <error number |>100"],
    is: "app-fails",
    message:
      "mongod cannot use its data directory: most often its user may not write there; otherwise another Pod holds the lock",
    cures: {
      "set `securityContext.fsGroup` to the image's group, or chown the folder on the storage; without --fork, mongod prints the reason":
        "",
    },
  },
  {
    id: "container/huge-pages",
    summary: "PostgreSQL takes huge pages that its Pod was not given",
    says: ["Bus error (core dumped)", "child process <exited with exit code 135|was terminated by signal 7>"],
    when: ["<postgres|initdb|bootstrap script>"],
    message: "the node has huge pages, PostgreSQL tries to use them, and the Pod may not",
    cures: {
      "set `huge_pages = off` (for initdb, in postgresql.conf.sample), or request hugepages-2Mi for the container": "",
    },
  },
  {
    id: "container/damaged-data",
    says: [
      "Can't open and lock privilege tables",
      "Table mysql.<user|plugin> doesn't exist",
      "<Data Dictionary initialization failed|The designated data directory … is unusable>",
    ],
    is: "app-fails",
    confidence: "likely",
    message:
      "the data directory was only half set up, as when a probe or the memory limit kills the first start, or it is of another version",
    cures: {
      "if it holds nothing yet, empty it (delete the PVC, or the hostPath's folder), and give the first start more time and memory":
        "",
    },
  },
  {
    id: "container/cannot-save",
    summary: "Redis cannot write its snapshot",
    says: ["MISCONF Redis is configured to save RDB snapshots"],
    is: "app-fails",
    confidence: "likely",
    message: "Redis refuses writes because it cannot save to its volume: that is full, read-only or not its own",
    cures: { "grow the claim, or set `securityContext.fsGroup`; its log says which": "" },
  },
  {
    id: "node/aio-limit",
    summary: "The node has run out of asynchronous I/O contexts",
    says: ["<io_setup()|io_setup(2)> failed with EAGAIN"],
    message: "the node's fs.aio-max-nr, which all its databases share, is used up",
    cures: { "raise it on the node, and keep that in /etc/sysctl.d": "sudo sysctl fs.aio-max-nr=1048576" },
  },
  {
    id: "container/needs-memory",
    summary: "A program refuses to start with so little memory",
    says: ["This program requires a machine with at least {size} megabytes of memory"],
    message: "the program needs {size} MB, more than its memory limit or its node has",
    cures: { "raise `limits.memory`, or the VM's memory": "" },
  },
  {
    id: "container/bad-setting",
    says: ["FATAL: {path} is not a valid data directory"],
    message:
      "{path} holds files, but no database: the data is at another depth of the volume, as after a change of image, `subPath` or PGDATA, or the first start was cut short",
    cures: {
      "point PGDATA or `subPath` at the folder that has PG_VERSION; if there is no data yet, empty the volume": "",
    },
  },
  {
    id: "container/damaged-data",
    says: [
      "opening storage failed … <mmap files, file:|invalid block sequence|invalid magic number|segments are not sequential|block time ranges overlap>",
    ],
    message:
      "Prometheus finds a damaged or overlapping file in its data, as after a power cut, on NFS, or with two servers on one volume",
    cures: {
      "copy the data away, then move the file or block that the message names out of the folder, which loses its samples; give each server a block volume of its own":
        "",
    },
  },
]);
